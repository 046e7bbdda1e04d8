# The native engine of gbm, and the gbm object that it makes.

gbm_native <- function(x, y, wts, dots) {
  args <- tree_arguments(
    dots,
    defaults = list(
      distribution = default_distribution(y), bag.fraction = 0.5, keep.data = TRUE, verbose = FALSE
    ),
    others = c(
      "offset", "misc", "var.monotone", "nTrain", "train.fraction", "var.names", "response.name"
    )
  )
  losses <- if (is.factor(y)) {
    c(if (nlevels(y) == 2L) "bernoulli", "multinomial")
  } else {
    c("gaussian", if (all(y == 0 | y == 1)) "bernoulli")
  }
  args$distribution <- distribution_name(args$distribution)
  if (!isTRUE(args$distribution %in% losses)) {
    return(NULL)
  }
  list(
    memory = ensemble_memory,
    resample = function(job, grid) {
      resample_sound(job, grid, rs_resample_gbm, function(param) gbm_settings(param, args))
    },
    fit = function(x, y, wts, param, lev, classProbs) grow_gbm(x, y, wts, param, args)
  )
}

gbm_settings <- function(param, args) {
  whole <- function(name, min, max) floor(check_number(param[[name]], min, max, name))
  list(
    bag.fraction = check_number(args$bag.fraction, 0, 1, "bag.fraction"),
    distribution = args$distribution, interaction.depth = whole("interaction.depth", 1, 49),
    n.minobsinnode = whole("n.minobsinnode", 0, .Machine$integer.max),
    n.trees = whole("n.trees", 0, 1e7),
    shrinkage = check_number(param$shrinkage, 0, 1000, "shrinkage")
  )
}

grow_gbm <- function(x, y, wts, param, args) {
  settings <- gbm_settings(param, args)
  outputs <- if (args$distribution == "multinomial") nlevels(y) else 1
  check_size(settings$n.trees * outputs * (700 + 300 * settings$interaction.depth), "`n.trees`")
  x <- drop_unused_levels(x)
  data <- native_dataset(x, y, wts)
  grown <- native(rs_gbm_fit(data, settings, draw_stream_seed(), thread_count()), colnames(x))
  fit <- c(
    list(
      initF = grown$start, fit = grown$scores, train.error = grown$deviances,
      valid.error = rep(NaN, settings$n.trees), oobag.improve = grown$improvements,
      trees = grown$trees, c.splits = grown$factor_splits
    ),
    settings,
    list(
      num.classes = outputs, nTrain = nrow(x), train.fraction = 1, response.name = "y",
      var.levels = gbm_levels(x, data$values, grown$order), var.monotone = numeric(ncol(x)),
      var.names = colnames(x), var.type = as.numeric(data$levels * !data$ordered),
      verbose = check_flag(args$verbose, "verbose"), obsLevels = levels(y)
    )
  )
  fit$distribution <- list(name = args$distribution)
  if (outputs > 1L) {
    colnames(fit$fit) <- fit$classes <- levels(y)
    fit$estimator <- as_posteriors(fit$fit, rownames(fit$fit), colnames(fit$fit))
  } else {
    fit$fit <- c(fit$fit)
  }
  if (check_flag(args$keep.data, "keep.data")) fit$data <- gbm_data(data, grown$order, fit)
  if (fit$verbose) print_gbm_progress(fit)
  structure(fit, class = c("caretrs_gbm", "gbm"))
}

# As in gbm, a level without training rows is then a missing value to the fit.
drop_unused_levels <- function(x) {
  for (j in which(unordered_columns(x))) {
    if (!all(is.na(x[[j]]))) x[[j]] <- droplevels(x[[j]])
  }
  x
}

# A factor's levels, or the deciles that gbm plots a numeric column at.
gbm_levels <- function(x, values, order) {
  shares <- setNames(0:10 / 10, paste0(0:10 * 10, "%"))
  absent <- if (anyNA(values)) colSums(is.na(values)) else numeric(ncol(values))
  deciles <- function(j) {
    at <- absent[[j]] + 1 + (nrow(values) - absent[[j]] - 1) * shares
    sorted <- function(positions) values[order[pmin.int(positions, nrow(values)), j] + 1, j]
    sorted(floor(at)) * (1 - at %% 1) + sorted(ceiling(at)) * (at %% 1)
  }
  levels <- column_levels(x)
  lapply(seq_along(levels), function(j) levels[[j]] %||% setNames(deciles(j), names(shares)))
}

# The training data, as gbm::gbm.more() and gbm's own predict() read them.
gbm_data <- function(data, order, fit) {
  y <- gbm_outcome(data$y, fit$distribution)
  weights <- data$weights %||% rep(1, length(y))
  list(
    y = if (is.factor(y)) c(class_indicators(y)) else y, x = c(data$values), x.order = order,
    offset = NA, Misc = NA, w = weights / mean(weights)
  )
}

print_gbm_progress <- function(fit) {
  all <- seq_len(fit$n.trees)
  shown <- all[all <= 10L | all %% 20L == 0L | all == fit$n.trees]
  cat("Iter   TrainDeviance   ValidDeviance   StepSize   Improve\n")
  cat(sprintf(
    "%6d %13.4f %15s %10.4f %9.4f\n",
    shown, fit$train.error[shown], "nan", fit$shrinkage, fit$oobag.improve[shown]
  ), "\n", sep = "")
}
