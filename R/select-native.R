# The built-in function sets hand their many fits to the native engine.
#
# A shortcut has the `model` list that fits as the set does, and a `grid(x, y)` of its one
# candidate. `rank(x, y)`, if there is one, ranks the predictors without the set's own fit.

find_shortcut <- function(job) {
  functions <- job$functions
  uses <- function(set, roles) identical(functions[roles], set[roles])
  fits_as <- function(rfe, sbf = rfe) uses(rfe, c("fit", "pred")) || uses(sbf, c("fit", "pred"))
  shortcut <- function(method, set, rank = NULL, grid = no_grid) {
    list(model = builtin_model(method), grid = grid, rank = if (uses(set, "rank")) rank)
  }
  if (identical(job$engine, "r")) {
    return(NULL)
  }
  if (fits_as(rfFuncs, rfSBF)) {
    grid <- function(x, y) new_frame(list(mtry = default_mtry(ncol(x), y)))
    return(shortcut("rf", rfFuncs, grid = grid))
  }
  if (length(job$dots) || !all(numeric_columns(job$data$x)) || !all_finite(job$data$x)) {
    return(NULL)
  }
  if (fits_as(lmFuncs, lmSBF) && is.numeric(job$data$y)) {
    shortcut("lm", lmFuncs, rank_by_slopes, function(x, y) new_frame(list(intercept = TRUE)))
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
  head_start <- native(rs_glm_head_start(native_dataset(x, y), "binomial", TRUE))
  control <- list(maxit = glm.control()$maxit - head_start$iterations %||% 0L)
  fit <- glm.fit(design, y, start = head_start$coefficients, family = binomial(), control = control)
  kept <- fit$qr$pivot[seq_len(fit$rank)]
  errors <- sqrt(diag(chol2inv(fit$qr$qr, fit$rank)))
  rank_predictors(list(Overall = abs(fit$coefficients[kept]) / errors), colnames(design)[kept], x)
}

# A table of predictions for each of `subsets`, the names of columns. NULL marks one that the engine
# declined or failed on: the set's own `fit` then does the work, or names the cause.
predict_natively <- function(job, train, test, subsets) {
  job$model <- job$shortcut$model
  y <- job$data$y
  seeds <- preserving_seed(sample.int(1e6L, length(subsets)))
  pools <- Map(subsets, seeds, f = function(columns, seed) {
    data <- list(x = take_columns(job$data$x, columns), y = y)
    list(data = data, train = list(train$rows), test = list(test$rows), seeds = seed)
  })
  grids <- lapply(pools, function(pool) job$shortcut$grid(pool$data$x, y))
  tables <- vector("list", length(pools))
  for (same in split(seq_along(pools), match(grids, grids))) {
    tables[same] <- solve_pools(job, pools[same], grids[[same[1L]]]) %||% list(NULL)
  }
  lapply(tables, function(table) if (!length(table$failures)) table)
}
