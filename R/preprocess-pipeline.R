# Estimates the steps of preProcess() and applies them, in one fixed order.
#
# A stage is a pair of functions. `estimate(object, x, options, data)` returns the preProcess object
# with its fields filled in, and `apply(object, x, data)` returns `x` transformed. There `x` is a
# double matrix of the columns that some step takes, and `data` is the table that they came from.

preprocess_stages <- function() {
  stage <- function(steps, estimate, apply) list(steps = steps, estimate = estimate, apply = apply)
  list(
    stage("BoxCox", estimate_box_cox, apply_box_cox),
    stage("YeoJohnson", estimate_yeo_johnson, apply_yeo_johnson),
    stage("expoTrans", estimate_manly, apply_manly),
    stage(c("center", "scale", "range"), estimate_scaling, apply_scaling),
    stage("knnImpute", estimate_neighbours, impute_by_neighbours),
    stage("bagImpute", estimate_bagged_trees, impute_by_bagged_trees),
    stage("medianImpute", estimate_medians, impute_by_medians),
    stage("pca", estimate_pca, apply_pca),
    stage("ica", estimate_ica, apply_ica),
    stage("spatialSign", NULL, apply_spatial_sign)
  )
}

preprocess_defaults <- function() {
  list(
    thresh = 0.95, pcaComp = NULL, na.remove = TRUE, k = 5, knnSummary = mean, fudge = 0.2,
    numUnique = 3, verbose = FALSE, freqCut = 95 / 5, uniqueCut = 10, cutoff = 0.9,
    rangeBounds = c(0, 1), ICAcomp = 3
  )
}

# `x` is a matrix or base data frame with unique names, and `method` and `options` are valid.
preprocess_fit <- function(x, y, method, options) {
  options <- replace(preprocess_defaults(), names(options), options)
  object <- new_preprocess(x, method, options)
  values <- column_matrix(x, which(colnames(x) %in% stepped_columns(object$method)))
  object$method <- apply_filters(object$method, values, y, options)
  object$method <- without_lone_columns(object$method, object$wildcards)
  values <- pick_columns(values, intersect(colnames(values), stepped_columns(object$method)))
  object <- estimate_stages(object, values, options, x)
  object$method <- object$method[lengths(object$method) > 0L | names(object$method) == "ignore"]
  object$dim[2L] <- length(unique(unlist(object$method, use.names = FALSE)))
  structure(object, class = c("caretrs_preProcess", "preProcess"))
}

new_preprocess <- function(x, method, options) {
  list(
    dim = c(if (anyNA(x)) count_complete(x) else nrow(x), NA),
    bc = NULL, yj = NULL, et = NULL, invHyperbolicSine = NULL, mean = NULL, std = NULL,
    ranges = NULL, rotation = NULL,
    method = assign_columns(method, colnames(x), numeric_columns(x)),
    thresh = options$thresh, pcaComp = options$pcaComp, numComp = NULL, ica = NULL,
    wildcards = wildcard_steps(method), k = options$k, knnSummary = options$knnSummary,
    bagImp = NULL, median = NULL, data = NULL, rangeBounds = options$rangeBounds,
    columns = colnames(x)
  )
}

count_complete <- function(x) sum(rowSums(is.na(x)) == 0)

stepped_columns <- function(method) {
  unique(columns_of(method, !names(method) %in% c("ignore", "remove")))
}

active_stages <- function(object) {
  steps <- c(names(object$method)[lengths(object$method) > 0L], unlist(object$wildcards))
  stages <- preprocess_stages()
  stages[vapply(stages, function(stage) any(stage$steps %in% steps), NA)]
}

# As in caret, later steps learn from transformed and rescaled values, but not from imputed ones.
estimate_stages <- function(object, values, options, x) {
  stages <- Filter(function(stage) !is.null(stage$estimate), active_stages(object))
  pending <- NULL
  for (stage in stages) {
    # PCA standardises for itself, so it need not wait for a rescaled copy.
    if (!is.null(pending) && !(pending$steps[1L] == "center" && stage$steps[1L] == "pca")) {
      values <- pending$apply(object, values, x)
      pending <- NULL
    }
    if (options$verbose) log_stage(object$method, stage$steps)
    object <- stage$estimate(object, values, options, x)
    if (!stage$steps[1L] %in% c(imputation_steps, "pca", "ica")) pending <- stage
  }
  object
}

log_stage <- function(method, steps) {
  counts <- lengths(method[intersect(steps, names(method))])
  cat(sprintf('Estimating "%s" for %d predictors\n', names(counts), counts), sep = "")
}

# A matrix for a matrix, and a base data frame for a data frame. Other columns pass through.
# A matrix that came without names is taken by position.
preprocess_apply <- function(object, x) {
  method <- object$method
  columns <- object$columns
  if (is.matrix(x) && identical(colnames(x), default_column_names(length(columns)))) {
    if (!any(columns %in% colnames(x))) colnames(x) <- columns
  }
  wanted <- columns[columns %in% stepped_columns(method[names(method) != "conditionalX"])]
  positions <- if (identical(colnames(x), wanted)) seq_along(wanted) else locate_columns(x, wanted)
  in_order <- order(positions)
  values <- column_matrix(x, positions[in_order], wanted[in_order])
  for (stage in if (length(wanted)) active_stages(object)) values <- stage$apply(object, values, x)
  # What is left of the inputs comes first, then the components.
  spent <- spent_columns(method)
  kept <- positions[in_order][!wanted[in_order] %in% spent]
  dropped <- positions[wanted %in% spent]
  if (length(method[["remove"]])) {
    removed <- match_ignoring_case(method[["remove"]], replace(colnames(x), positions, NA))
    dropped <- c(dropped, removed)
  }
  merge_columns(x, values, kept, dropped)
}

# The columns that components replace.
spent_columns <- function(method) {
  mixed <- columns_of(method, c("pca", "ica"))
  mixed[!mixed %in% method[["spatialSign"]]]
}

# The first columns of `values` go to the positions `kept` of `x`, and the others to its end.
merge_columns <- function(x, values, kept, dropped) {
  added <- length(kept) + seq_len(ncol(values) - length(kept))
  staying <- setdiff(seq_len(ncol(x)), dropped)
  names <- c(colnames(x)[staying], colnames(values)[added])
  if (is.data.frame(x)) {
    columns <- matrix_columns(values)
    old <- replace(as.list(x), kept, columns[seq_along(kept)])
    merged <- setNames(c(old[staying], columns[added]), names)
    return(structure(merged, class = "data.frame", row.names = .row_names_info(x, 0L)))
  }
  if (length(staying) > length(kept)) {
    x[, kept] <- values[, seq_along(kept)]
    values <- cbind(x[, staying, drop = FALSE], values[, added, drop = FALSE])
  }
  labels <- list(rownames(x), names)
  if (!identical(dimnames(values), labels)) dimnames(values) <- labels
  values
}
