# The native engine of ranger, and the ranger object that it makes.

ranger_native <- function(x, y, wts, dots) {
  args <- ranger_arguments(dots)
  if (is.null(args) || anyNA(x)) {
    return(NULL)
  }
  rules <- c(if (is.factor(y)) "gini" else "variance", "extratrees")
  list(
    accepts = function(grid) all(grid$splitrule %in% rules),
    memory = ensemble_memory,
    resample = function(job, grid) {
      job$threads <- ranger_threads(args$num.threads, job$threads)
      if (!is.null(args$seed)) {
        job$problems <- lapply(job$problems, function(problem) {
          replace(problem, "seeds", list(rep(args$seed, length(problem$seeds))))
        })
      }
      resample_sound(job, grid, rs_resample_forest, function(param) {
        ranger_settings(args, param, ncol(x), y, job$probabilities)
      })
    },
    fit = function(x, y, wts, param, lev, classProbs) {
      grow_ranger(x, y, wts, param, classProbs, args)
    }
  )
}

ranger_arguments <- function(dots) {
  args <- tree_arguments(
    dots,
    defaults = list(
      num.trees = 500, importance = "none", min.bucket = 1, max.depth = 0, replace = TRUE,
      sample.fraction = NULL, class.weights = NULL, num.random.splits = 1,
      respect.unordered.factors = NULL, scale.permutation.importance = FALSE, keep.inbag = FALSE,
      num.threads = NULL, seed = NULL
    ),
    others = c(
      "mtry", "write.forest", "probability", "min.node.size", "case.weights", "splitrule", "alpha",
      "minprop", "split.select.weights", "always.split.variables", "local.importance",
      "regularization.factor", "inbag", "holdout", "quantreg", "oob.error", "node.stats",
      "na.action", "classification", "save.memory"
    ),
    counts = c("num.trees", "min.bucket", "max.depth", "num.random.splits", "num.threads", "seed")
  )
  foreign <- identical(args$importance, "impurity_corrected") || length(args$min.bucket) > 1L ||
    any(args$respect.unordered.factors %in% c("order", "TRUE"))
  if (is.null(args) || foreign) {
    return(NULL)
  }
  modes <- c("none", "impurity", "permutation")
  args$importance <- check_choice(args$importance, modes, "importance")
  # Zero asks ranger for a seed that cannot be repeated; R's stream serves as well.
  seed <- check_count(args$seed %||% 0L, 0L, arg = "seed")
  args["seed"] <- list(if (seed > 0L) seed)
  args
}

ranger_threads <- function(asked, available = thread_count()) {
  asked <- check_count(asked %||% 0L, 0L, arg = "num.threads")
  if (asked == 0L) available else min(asked, available)
}

ranger_settings <- function(args, param, columns, y, probability) {
  random <- param$splitrule == "extratrees"
  shares <- probability && is.factor(y)
  replace <- check_flag(args$replace, "replace")
  fraction <- args$sample.fraction %||% if (replace) 1 else 0.632
  factors <- args$respect.unordered.factors %||% if (random) "partition" else "ignore"
  size <- floor(check_number(param$min.node.size, 0, .Machine$integer.max, "min.node.size"))
  mtry <- floor(check_number(param$mtry, 0, .Machine$integer.max, "mtry"))
  forest_settings(
    "ranger",
    trees = check_count(args$num.trees, max = 1e6L, arg = "num.trees"),
    replace = replace, shares = shares,
    mtry = if (mtry > 0) mtry else floor(sqrt(columns)),
    node_size = if (size > 0) size else if (shares) 10 else if (is.factor(y)) 1 else 5,
    random_cuts = random * check_count(args$num.random.splits, 1L, 10000L, "num.random.splits"),
    min_leaf = check_count(args$min.bucket, 0L, arg = "min.bucket"),
    max_depth = check_count(args$max.depth, 0L, arg = "max.depth"),
    subsets = !isFALSE(factors) &&
      check_choice(factors, c("ignore", "partition"), "respect.unordered.factors") == "partition",
    costs = per_group(if (is.factor(y)) args$class.weights, levels(y), "class.weights", TRUE),
    sizes = if (length(fraction) > 1L && is.factor(y)) {
      per_group(fraction, levels(y), "sample.fraction", zero = TRUE)
    } else {
      check_number(fraction, 0, 1, "sample.fraction")
    },
    size_unit = "floor", permutation = args$importance == "permutation",
    in_bag = check_flag(args$keep.inbag, "keep.inbag")
  )
}

grow_ranger <- function(x, y, wts, param, probability, args) {
  settings <- ranger_settings(args, param, ncol(x), y, probability)
  seed <- args$seed %||% draw_stream_seed()
  grown <- grow_forest(x, y, wts, settings, seed, ranger_threads(args$num.threads))
  type <- if (settings$shares) "Probability estimation" else if (is.factor(y)) "Classification"
  type <- type %||% "Regression"
  predictions <- if (settings$shares) grown$means else grown$outcomes
  error <- ranger_error(predictions, y)
  rule <- as.character(param$splitrule)
  fit <- list(
    predictions = predictions, num.trees = as.numeric(settings$trees),
    num.independent.variables = as.numeric(ncol(x)), mtry = min(settings$mtry, ncol(x)),
    min.node.size = settings$node_size,
    variable.importance = ranger_importance(grown, args, colnames(x)), prediction.error = error,
    inbag.counts = if (settings$in_bag) {
      unname(split(as.numeric(grown$in_bag), rep(seq_len(settings$trees), each = nrow(x))))
    },
    forest = ranger_forest(grown$forest, x, y, settings, type),
    confusion.matrix = if (is.factor(predictions)) ranger_confusions(predictions, y),
    splitrule = rule, num.random.splits = if (settings$random_cuts) args$num.random.splits,
    treetype = type, r.squared = if (!is.factor(y)) 1 - error / var(y),
    call = call(
      "ranger",
      x = quote(x), y = quote(y), mtry = settings$mtry, min.node.size = settings$node_size,
      splitrule = rule, probability = settings$shares
    ),
    importance.mode = args$importance, num.samples = nrow(x), replace = settings$replace,
    dependent.variable.name = ".outcome", max.depth = as.numeric(settings$max_depth), y = y
  )
  `class<-`(without_nulls(fit), c("caretrs_ranger", "ranger"))
}

# Rows that were in every bag get a column of their own.
ranger_confusions <- function(predictions, y) {
  if (anyNA(predictions)) {
    return(table(true = y, predicted = predictions, useNA = "ifany"))
  }
  tabulate_labels(list(pred = y, obs = predictions), c("true", "predicted"))
}

# The out-of-bag error rate, Brier score or mean squared error.
ranger_error <- function(predictions, y) {
  errors <- if (is.matrix(predictions)) {
    1 - predictions[cbind(seq_along(y), as.integer(y))]
  } else if (is.factor(y)) {
    as.integer(predictions) != as.integer(y)
  } else {
    predictions - y
  }
  mean(errors^2, na.rm = TRUE)
}

ranger_importance <- function(grown, args, columns) {
  if (args$importance != "permutation") {
    return(if (args$importance == "impurity") setNames(grown$gains / args$num.trees, columns))
  }
  losses <- lapply(permutation_summary(grown, args$num.trees), function(table) table[, ncol(table)])
  scale <- check_flag(args$scale.permutation.importance, "scale.permutation.importance")
  setNames(losses$mean / ifelse(scale & losses$error > 0, losses$error, 1), columns)
}

ranger_forest <- function(trees, x, y, settings, type) {
  if (!settings$shares) trees$terminal.class.counts <- NULL
  levels <- column_levels(x)
  forest <- c(
    list(num.trees = as.numeric(settings$trees)), trees,
    list(is.ordered = !(unordered_columns(x) & settings$subsets)),
    if (is.factor(y)) list(class.values = as.numeric(seq_len(nlevels(y))), levels = levels(y)),
    list(independent.variable.names = colnames(x), treetype = type),
    if (any(lengths(levels))) list(covariate.levels = levels)
  )
  structure(forest, class = "ranger.forest")
}
