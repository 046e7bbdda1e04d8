# The built-in function sets hand their many fits to the native engine.
#
# A shortcut has the `model` list that fits as the set does, and a `grid(size, y)` of its one
# candidate. `rank(x, y)`, if there is one, ranks the predictors without the set's own fit.
# `random` marks a learner that needs seeds. The tables of a `ranker` hold its fits' importance.

find_shortcut <- function(job) {
  functions <- job$functions
  uses <- function(set, roles) identical(functions[roles], set[roles])
  fits_as <- function(rfe, sbf = rfe) uses(rfe, c("fit", "pred")) || uses(sbf, c("fit", "pred"))
  shortcut <- function(method, set, rank = NULL, grid = function(...) list(parameter = "none")) {
    list(model = builtin_model(method), grid = grid, rank = if (uses(set, "rank")) rank)
  }
  if (identical(job$engine, "r")) {
    return(NULL)
  }
  if (fits_as(rfFuncs, rfSBF)) {
    grid <- function(size, y) list(mtry = default_mtry(size, y))
    permutes <- uses(rfFuncs, c("fit", "rank")) && !any(pmatch(names(job$dots), "importance", 0L))
    with_ranks <- function(...) rf_native(..., ranks = TRUE)
    ranker <- if (permutes && !job$control$rerank) list(native = with_ranks)
    return(c(shortcut("rf", rfFuncs, grid = grid), list(random = TRUE, ranker = ranker)))
  }
  if (length(job$dots) || !all(numeric_columns(job$data$x)) || !all_finite(job$data$x)) {
    return(NULL)
  }
  if (fits_as(lmFuncs, lmSBF) && is.numeric(job$data$y)) {
    shortcut("lm", lmFuncs, rank_by_slopes, function(...) list(intercept = TRUE))
  } else if (fits_as(lrFuncs) && nlevels(job$data$y) == 2L) {
    shortcut("glm", lrFuncs, rank_by_wald)
  } else if (fits_as(ldaFuncs, ldaSBF) && is.factor(job$data$y)) {
    shortcut("lda", ldaFuncs, function(x, y) ldaFuncs$rank(NULL, x, y))
  }
}

with_intercept <- function(x) cbind(1, column_matrix(x, seq_len(ncol(x))))

rank_by_slopes <- function(x, y) {
  slopes <- lm.fit(with_intercept(x), y)$coefficients[-1L]
  rank_predictors(list(Overall = abs(slopes)), column_names(x), x)
}

rank_by_wald <- function(x, y) {
  design <- with_intercept(x)
  check_room(sum(learner_memory(linear_memory, x, y)), "A fit to `x`")
  head_start <- native(rs_glm_head_start(native_dataset(x, y), "binomial", TRUE))
  control <- list(maxit = glm.control()$maxit - head_start$iterations %||% 0L)
  fit <- glm.fit(design, y, start = head_start$coefficients, family = binomial(), control = control)
  kept <- fit$qr$pivot[seq_len(fit$rank)]
  errors <- sqrt(diag(chol2inv(fit$qr$qr, fit$rank)))
  rank_predictors(list(Overall = abs(fit$coefficients[kept]) / errors), colnames(design)[kept], x)
}

# As rfFuncs$rank() ranks a whole forest. It does not read the decrease in impurity.
rank_by_losses <- function(importance, job) {
  x <- job$data$x
  halves <- matrix(importance, ncol = 2L)
  grown <- list(gains = rep(NA, ncol(x)), losses = halves[, 1L], squared_losses = halves[, 2L])
  settings <- list(trees = rf_arguments(job$dots)$ntree, permutation = TRUE)
  rfFuncs$rank(rf_importance_fields(grown, settings, column_names(x), levels(job$data$y)), x)
}

subset_seeds <- function(job, count) {
  if (isTRUE(job$shortcut$random)) sample.int(1e6L, count, TRUE) else integer(count)
}

# For each resample, the `table` and `ranking` of the fit to all predictors, or NULL. It looks ahead
# in the stream for the seeds that the set's own fits would draw, so that both grow one forest.
rank_natively <- function(job, tasks) {
  first_fit <- function(i) {
    if (length(tasks$seeds)) set.seed(tasks$seeds[[i]][1L])
    seed <- draw_stream_seed()
    subset_seeds(job, length(job$sizes))
    list(tables = list(NULL), subsets = list(column_names(job$data$x)), seeds = seed)
  }
  resamples <- preserving_seed(lapply(seq_along(tasks$test), first_fit))
  lapply(predict_natively(job, tasks, resamples, job$shortcut$ranker), function(resample) {
    table <- resample$tables[[1L]]
    if (!is.null(table)) list(table = table, ranking = rank_by_losses(table$importance, job))
  })
}

# Fills the gaps in the `tables` of each resample, in few calls of the engine. A gap stays where the
# engine declines or fails: the set's own `fit` then does the work, or names the cause.
predict_natively <- function(job, tasks, resamples, model = job$shortcut$model) {
  gaps <- do.call(rbind, lapply(seq_along(resamples), function(i) {
    open <- which(!lengths(resamples[[i]]$tables) & lengths(resamples[[i]]$subsets))
    cbind(rep(i, length(open)), open, lengths(resamples[[i]]$subsets)[open])
  }))
  job$model <- model
  y <- job$data$y
  grids <- lapply(gaps[, 3L], job$shortcut$grid, y)
  pool <- function(i, k) {
    list(
      data = list(x = take_columns(job$data$x, resamples[[i]]$subsets[[k]]), y = y),
      train = list(training_rows(tasks, i, length(y))), test = list(tasks$test[[i]]),
      seeds = resamples[[i]]$seeds[k]
    )
  }
  # Each pool copies its columns.
  bytes <- 8 * length(y) * ave(as.double(gaps[, 3L]), match(grids, grids), FUN = cumsum)
  for (batch in split(seq_along(grids), paste(match(grids, grids), bytes %/% 2^26))) {
    pools <- Map(pool, gaps[batch, 1L], gaps[batch, 2L])
    tables <- solve_pools(job, pools, new_frame(grids[[batch[1L]]]))
    for (j in which(!vapply(tables, function(table) length(table$failures) > 0L, NA))) {
      resamples[[gaps[batch[j], 1L]]]$tables[[gaps[batch[j], 2L]]] <- tables[[j]]
    }
  }
  resamples
}
