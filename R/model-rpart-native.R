# The native engine of rpart and rpart2. The final tree is rpart's own.

# `parameter` is "cp" or "maxdepth"; `model()` gives the list.
rpart_native <- function(x, y, wts, dots, parameter, model) {
  # The final fit is rpart's own, and does not need them.
  delayedAssign("settings", rpart_settings(x, y, dots))
  by_depth <- parameter == "maxdepth"
  list(
    accepts = function(grid) {
      values <- grid[[parameter]]
      !is.null(settings) && is.numeric(values) &&
        all(if (by_depth) values %in% 1:30 else is.finite(values) & values >= 0)
    },
    memory = rpart_memory,
    resample = function(job, grid) {
      values <- as.numeric(grid[[parameter]])
      settings[[parameter]] <- if (by_depth) max(values) else min(values)
      tables <- native(rs_resample_rpart(job, settings, values, by_depth))
      Map(settle_doubts, tables, job$problems, MoreArgs = list(model, grid, dots))
    }
  )
}

# What src/rust/src/rpart.rs reads; NULL for data or arguments that only rpart can judge.
rpart_settings <- function(x, y, dots) {
  control <- rpart_control(dots)
  own <- dots[!names(dots) %in% names(control)]
  args <- tree_arguments(own, list(parms = list(), control = NULL, model = FALSE), "cost")
  limits <- unlist(control[c("minsplit", "minbucket", "maxdepth", "cp")])
  plain <- is.numeric(limits) && length(limits) == 4L && all(is.finite(limits) & limits >= 0)
  criterion <- if (!is.null(args)) rpart_criterion(if (is.factor(y)) args$parms, nlevels(y))
  # Asked for two surrogates, rpart does not keep the best two.
  most <- control$maxsurrogate
  usual <- isTRUE(control$usesurrogate == 2 && most >= 1 && floor(most) != 2)
  takes_gaps <- usual && control$surrogatestyle == 0
  if (is.null(criterion) || !plain || !(all_finite(x) || takes_gaps && has_plain_gaps(x))) {
    return(NULL)
  }
  counts <- c(limits[1:3], surrogates = if (usual) most else 0)
  c(as.list(floor(pmin(counts, .Machine$integer.max))), cp = control$cp, criterion)
}

# rpart takes infinite values as missing, and drops the rows that have no other.
has_plain_gaps <- function(x) {
  x <- data.matrix(x)
  !any(is.infinite(x)) && all(rowSums(is.na(x)) < ncol(x))
}

rpart_criterion <- function(parms, classes) {
  parms <- tree_arguments(as.list(parms), list(split = "gini", prior = NULL, loss = NULL), NULL)
  split <- pmatch(parms$split, c("gini", "information"))
  priors <- parms$prior
  losses <- parms$loss
  sound <- length(split) == 1L && !is.na(split) &&
    (is.null(priors) || is_class_prior(priors, classes)) &&
    (is.null(losses) || is_loss_matrix(losses, classes))
  if (sound) {
    list(information = split == 2L, priors = as.numeric(priors), losses = as.numeric(losses))
  }
}

is_class_prior <- function(priors, classes) {
  is.numeric(priors) && length(priors) == classes && isTRUE(all(priors > 0) && sum(priors) == 1)
}

is_loss_matrix <- function(losses, classes) {
  is.numeric(losses) && length(losses) == classes^2 && all(is.finite(losses) & losses >= 0) &&
    all(diag(matrix(losses, classes)) == 0) && all(rowSums(matrix(losses, classes)) > 0)
}

# Lets rpart predict the resamples whose native tree was in doubt.
settle_doubts <- function(table, problem, model, grid, dots) {
  if (!anyNA(table$pred)) {
    return(table)
  }
  tests <- as.list(problem$test)
  owners <- rep(seq_along(tests), lengths(tests))
  failed <- unlist(lapply(table$failures, `[[`, "splits"))
  x <- problem_predictors(problem)
  model <- model()
  fits <- model$loop(cbind(grid, position = seq_len(nrow(grid))))
  positions <- c(fits$loop$position, fits$submodels[[1L]]$position)
  fit_rows <- function(rows) {
    data <- list(take_rows(x, rows), problem$y[rows], problem$weights[rows])
    do.call(model$fit, c(data, list(fits$loop, lev = NULL, last = FALSE, classProbs = FALSE), dots))
  }
  for (split in setdiff(owners[is.na(rowSums(table$pred))], failed)) {
    rows <- problem$train[[split]] %||% seq_len(nrow(x))[-tests[[split]]]
    tree <- tryCatch(fit_rows(rows), error = function(e) list(message = conditionMessage(e)))
    if (!inherits(tree, "rpart")) {
      failure <- list(splits = split, candidates = positions, cause = tree)
      table$failures <- c(table$failures, list(failure))
      next
    }
    held_out <- function(predict) predict(tree, take_rows(x, tests[[split]]), fits$submodels[[1L]])
    table$pred[owners == split, positions] <- unlist(lapply(held_out(model$predict), as.numeric))
    shares <- if (length(table$prob)) held_out(model$prob)
    for (k in seq_along(shares)) table$prob[[positions[k]]][owners == split, ] <- shares[[k]]
  }
  table
}

# The inverse of native_features().
problem_predictors <- function(problem) {
  x <- problem$values
  if (!any(problem$levels)) {
    return(x)
  }
  column <- function(j) {
    if (!problem$levels[j]) {
      return(x[, j])
    }
    values <- factor_from_codes(x[, j] + 1, as.character(seq_len(problem$levels[j])))
    structure(values, class = c(if (problem$ordered[j] > 0L) "ordered", "factor"))
  }
  new_frame(setNames(lapply(seq_len(ncol(x)), column), colnames(x)))
}

# The pruning sequence of the tree that rpart grows at `cp = 0`: `cp`, `splits` and `depth`, which
# are certain above the complexity `limit`. NULL if the native engine cannot grow it.
native_sequence <- function(x, y, wts, dots, floors, wanted = 0) {
  settings <- if (!identical(getOption("caretrs.engine"), "r")) rpart_settings(x, y, dots)
  if (!is.null(settings)) {
    settings$cp <- 0
    data <- native_dataset(x, y, wts)
    threads <- fit_threads(rpart_memory, x, y)
    native(rs_rpart_sequence(data, settings, floors, wanted, threads), colnames(x))
  }
}

# The first `wanted` steps of the largest tree's pruning sequence, or all, for the default grids.
pruning_sequence <- function(x, y, wanted) {
  steps <- native_sequence(x, y, NULL, list(), c(if (wanted < 50) 0.01, 0), wanted)
  rows <- length(y)
  if (is.null(steps) || (steps$limit > 0 && sum(steps$cp > steps$limit) < wanted)) {
    fit <- fit_rpart(x, y, NULL, list(cp = 0, maxcompete = 0), FALSE, list())
    steps <- list(cp = unname(fit$cptable[, "CP"]), splits = unname(fit$cptable[, "nsplit"]))
    rows <- length(fit$where)
  } else if (!is.factor(y)) {
    # Pruning at a step's own complexity must remove it, however rpart rounds its sums.
    steps$cp <- steps$cp + (steps$cp > 0) * 4 * sqrt(rows) * .Machine$double.eps
  }
  # caret lets rpart cross-validate this tree, which draws a permutation of the rows.
  sample.int(rows)
  steps
}

# caret prunes the final tree from the largest one. For large data, stopping at the depth that
# survives gives the same tree in a fraction of the time.
surviving_depth <- function(x, y, wts, dots, cp) {
  steps <- if (cp > 0 && prod(dim(x)) >= 2e4) native_sequence(x, y, wts, dots, 0.999 * cp)
  if (!is.null(steps) && steps$limit < cp) max(steps$depth[which.max(steps$cp < 0.999 * cp)], 1)
}
