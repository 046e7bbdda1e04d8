# The native engine of rf, and the randomForest object that it makes.

# With `ranks`, each table of predictions has the `importance` that rank_by_losses() reads.
rf_native <- function(x, y, wts, dots, ranks = FALSE) {
  args <- rf_arguments(dots)
  if (is.null(args)) {
    return(NULL)
  }
  settings <- replace(rf_settings(args, y), "ranks", ranks)
  list(
    memory = if (ranks) permutation_memory else ensemble_memory,
    resample = function(job, grid) {
      job$problems <- lapply(job$problems, function(problem) problem[names(problem) != "weights"])
      resample_sound(job, grid, rs_resample_forest, function(param) with_mtry(param$mtry, settings))
    },
    fit = function(x, y, wts, param, lev, classProbs) {
      unknown <- setdiff(unknown_to_rf(dots), idle_arguments())
      if (length(unknown)) warn("randomForest has no argument %s: ignored.", quote_names(unknown))
      grow_random_forest(x, y, param$mtry, args)
    }
  )
}

# As randomForest::randomForest(x, y, ...), which takes over for arguments that are not native.
fit_random_forest <- function(x, y, mtry = default_mtry(ncol(x), y), ...) {
  args <- rf_arguments(list(...))
  if (is.null(args)) {
    check_installed("randomForest", "A forest with these arguments")
    return(randomForest::randomForest(x, y, mtry = mtry, ...))
  }
  grow_random_forest(as_predictors(x), y, mtry, args)
}

rf_arguments <- function(dots) {
  dots[c(unknown_to_rf(dots), if (isFALSE(dots[["do.trace"]])) "do.trace")] <- NULL
  tree_arguments(dots, rf_defaults(), rf_others(), counts = c("ntree", "nodesize", "maxnodes"))
}

rf_defaults <- function() {
  list(
    ntree = 500, replace = TRUE, classwt = NULL, cutoff = NULL, strata = NULL, sampsize = NULL,
    nodesize = NULL, maxnodes = NULL, importance = FALSE, proximity = FALSE, oob.prox = NULL,
    norm.votes = TRUE, keep.forest = TRUE, keep.inbag = FALSE
  )
}

# The rest of randomForest's arguments.
rf_others <- function() {
  c("xtest", "ytest", "mtry", "weights", "localImp", "nPerm", "corr.bias", "do.trace")
}

# randomForest swallows these, so a slip such as `ntrees` is no reason to leave the work to it.
unknown_to_rf <- function(dots) {
  given <- as.character(names(dots))
  given[is.na(charmatch(given, c(names(rf_defaults()), rf_others())))]
}

rf_settings <- function(args, y) {
  classify <- is.factor(y)
  replace <- check_flag(args$replace, "replace")
  proximity <- check_flag(args$proximity, "proximity")
  settings <- forest_settings(
    "randomForest",
    trees = check_count(args$ntree, max = 1e6L, arg = "ntree"), replace = replace,
    node_size = check_count(args$nodesize %||% if (classify) 1L else 5L, 0L, arg = "nodesize"),
    distinct_size = classify, root_of_any_size = TRUE, insist_on_root = classify,
    max_leaves = if (is.null(args$maxnodes)) 0L else check_count(args$maxnodes, arg = "maxnodes"),
    priors = per_group(if (classify) args$classwt, levels(y), "classwt"),
    cutoff = per_group(if (classify) args$cutoff, levels(y), "cutoff"),
    permutation = check_flag(args$importance, "importance"), error_curve = TRUE,
    in_bag = check_flag(args$keep.inbag, "keep.inbag") || proximity
  )
  c(settings, rf_sampling(args$sampsize, args$strata, y, replace))
}

rf_sampling <- function(sampsize, strata, y, replace) {
  if (is.null(sampsize)) {
    return(list(sizes = if (replace) 1 else 0.632, size_unit = "ceiling"))
  }
  if (length(sampsize) == 1L || !is.factor(y)) {
    return(list(sizes = check_number(sampsize, 1, .Machine$integer.max), size_unit = "rows"))
  }
  strata <- as.factor(strata %||% y)
  # Strata with the classes' own labels are the classes, whichever rows a resample has.
  if (setequal(levels(strata), levels(y))) {
    sizes <- setNames(per_group(sampsize, levels(strata), zero = TRUE), levels(strata))
    return(list(sizes = unname(sizes[levels(y)]), size_unit = "rows"))
  }
  if (length(strata) != length(y) || anyNA(strata)) {
    abort("`strata` must have a value for each of the %d rows.", length(y))
  }
  list(
    sizes = per_group(sampsize, levels(strata), zero = TRUE), size_unit = "rows",
    strata = as.integer(strata)
  )
}

with_mtry <- function(mtry, settings) {
  c(settings, mtry = max(1, round(check_number(mtry, max = .Machine$integer.max))))
}

grow_random_forest <- function(x, y, mtry, args) {
  if (is.factor(y) && nlevels(y) < 2L) abort("A forest needs at least two classes.")
  if (check_number(mtry) < 1 || mtry > ncol(x)) warn("invalid mtry: reset to within valid range")
  settings <- with_mtry(min(mtry, ncol(x)), rf_settings(args, y))
  if (args$proximity) check_size(8 * nrow(x)^2, "`proximity`")
  grown <- grow_forest(x, y, NULL, settings)
  rows <- rownames(x) %||% as.character(seq_along(y))
  in_bag <- if (settings$in_bag) matrix(grown$in_bag, length(y), dimnames = list(rows, NULL))
  parts <- if (is.factor(y)) rf_class_fields else rf_regression_fields
  fit <- c(
    list(call = call("randomForest", x = quote(x), y = quote(y), mtry = as.numeric(mtry))),
    parts(grown, y, rows, args), rf_importance_fields(grown, settings, colnames(x), levels(y)),
    list(
      localImportance = NULL, proximity = NULL, ntree = as.numeric(settings$trees),
      mtry = settings$mtry, forest = rf_forest(grown$forest, x, y, settings), y = y, test = NULL,
      inbag = if (args$keep.inbag) in_bag
    )
  )
  class(fit) <- c("caretrs_randomForest", "randomForest")
  if (args$proximity) {
    excluded <- if (check_flag(args$oob.prox %||% TRUE, "oob.prox")) t(in_bag) else integer()
    fit$proximity <- run_forest(rf_model(fit), x, rs_forest_proximity, excluded, thread_count())
    dimnames(fit$proximity) <- list(rows, rows)
  }
  fit
}

rf_class_fields <- function(grown, y, rows, args) {
  classes <- levels(y)
  cells <- as.integer(y) + nlevels(y) * (as.integer(grown$outcomes) - 1L)
  counts <- matrix(tabulate(cells, nlevels(y)^2), nlevels(y), dimnames = list(classes, classes))
  votes <- grown$means
  if (!check_flag(args$norm.votes, "norm.votes")) {
    votes <- round(replace(votes, is.na(votes), 0) * grown$times)
  }
  list(
    type = "classification", predicted = setNames(grown$outcomes, rows),
    err.rate = matrix(
      grown$error_curve,
      ncol = nlevels(y) + 1L, byrow = TRUE, dimnames = list(NULL, c("OOB", classes))
    ),
    confusion = cbind(counts, class.error = 1 - diag(counts) / rowSums(counts)),
    votes = as_votes(votes, rows), oob.times = as.numeric(grown$times), classes = classes
  )
}

as_votes <- function(votes, rows) {
  rownames(votes) <- rows
  structure(votes, class = c("matrix", "array", "votes"))
}

rf_regression_fields <- function(grown, y, rows, args) {
  list(
    type = "regression", predicted = setNames(replace(grown$outcomes, !grown$times, NA), rows),
    mse = grown$error_curve, rsq = 1 - grown$error_curve / mean((y - mean(y))^2),
    oob.times = grown$times
  )
}

rf_importance_fields <- function(grown, settings, columns, classes) {
  labels <- if (is.null(classes)) {
    c("%IncMSE", "IncNodePurity")
  } else {
    c(classes, "MeanDecreaseAccuracy", "MeanDecreaseGini")
  }
  impurity <- matrix(grown$gains / settings$trees, dimnames = list(columns, labels[length(labels)]))
  if (!settings$permutation) {
    return(list(importance = impurity, importanceSD = NULL))
  }
  losses <- lapply(permutation_summary(grown, settings$trees), function(table) {
    structure(table, dimnames = list(columns, labels[-length(labels)]))
  })
  error <- if (is.null(classes)) setNames(c(losses$error), columns) else losses$error
  list(importance = cbind(losses$mean, impurity), importanceSD = error)
}

rf_forest <- function(trees, x, y, settings) {
  levels <- column_levels(x)
  categories <- setNames(ifelse(unordered_columns(x), as.numeric(lengths(levels)), 1), colnames(x))
  shared <- list(
    ncat = categories, nrnodes = nrow(trees$nodestatus), ntree = as.numeric(settings$trees),
    xlevels = lapply(levels, `%||%`, 0)
  )
  if (!is.factor(y)) {
    return(c(trees, shared))
  }
  priors <- settings$priors / sum(settings$priors) * length(y) / tabulate(y, nlevels(y))
  c(trees, shared, list(
    pid = if (length(priors)) priors else rep(1, nlevels(y)),
    cutoff = if (length(settings$cutoff)) settings$cutoff else rep(1 / nlevels(y), nlevels(y)),
    maxcat = max(categories), nclass = nlevels(y)
  ))
}
