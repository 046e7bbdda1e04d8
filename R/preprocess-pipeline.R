# Estimates the steps of preProcess() and applies them, in one fixed order.
#
# A stage is a pair of functions. `estimate(object, x, options, data)` returns the preProcess object
# with its fields filled in, and `apply(object, x, data)` returns `x` transformed. There `x` is a
# result of stage_input(), and `data` is the table that its columns came from.

preprocess_stage <- function(name) {
  switch(name,
    BoxCox = list(estimate = estimate_box_cox, apply = apply_box_cox),
    YeoJohnson = list(estimate = estimate_yeo_johnson, apply = apply_yeo_johnson),
    expoTrans = list(estimate = estimate_manly, apply = apply_manly),
    scaling = list(estimate = estimate_scaling, apply = apply_scaling),
    knnImpute = list(estimate = estimate_neighbours, apply = impute_by_neighbours),
    bagImpute = list(estimate = estimate_bagged_trees, apply = impute_by_bagged_trees),
    medianImpute = list(estimate = estimate_medians, apply = impute_by_medians),
    pca = list(estimate = estimate_pca, apply = apply_pca),
    ica = list(estimate = estimate_ica, apply = apply_ica),
    spatialSign = list(estimate = function(object, ...) object, apply = apply_spatial_sign)
  )
}

# The columns that some step takes, as a double matrix. Steps that treat each column by itself
# leave the plain numbers of a data frame where they are.
stage_input <- function(object, x, positions, names) {
  separate <- c("center", "scale", "range", "medianImpute", "ignore", "remove")
  columns <- if (is.list(x) && !anyNA(match(names(object$method), separate))) .subset(x, positions)
  if (!length(columns) || !all(bare_numbers(columns))) {
    return(column_matrix(x, positions, names))
  }
  new_frame(`names<-`(columns, names), row_names = .row_names_info(x, 0L))
}

# The names of the object's stages, in order.
active_stages <- function(object) {
  method <- object$method
  steps <- c(names(method)[lengths(method) > 0L], object$wildcards, recursive = TRUE)
  unique.default(stage_of_step[match(names(stage_of_step), steps, 0L) > 0L])
}

stage_of_step <- c(
  BoxCox = "BoxCox", YeoJohnson = "YeoJohnson", expoTrans = "expoTrans", center = "scaling",
  scale = "scaling", range = "scaling", knnImpute = "knnImpute", bagImpute = "bagImpute",
  medianImpute = "medianImpute", pca = "pca", ica = "ica", spatialSign = "spatialSign"
)

preprocess_defaults <- list(
  thresh = 0.95, pcaComp = NULL, na.remove = TRUE, k = 5, knnSummary = mean, fudge = 0.2,
  numUnique = 3, verbose = FALSE, freqCut = 95 / 5, uniqueCut = 10, cutoff = 0.9,
  rangeBounds = c(0, 1), ICAcomp = 3
)

# `x` is a matrix or base data frame with unique names, and `method` and `options` are valid.
preprocess_fit <- function(x, y, method, options) {
  options <- replace(preprocess_defaults, names(options), options)
  object <- new_preprocess(x, method, options)
  stepped <- is_stepped(object)
  values <- stage_input(object, x, seq_along(stepped)[stepped], object$columns[stepped])
  object <- estimate_steps(object, values, y, options, x)
  object$method <- object$method[lengths(object$method) > 0L | names(object$method) == "ignore"]
  named <- unique.default(columns_of(object$method, TRUE))
  object$dim <- c(count_complete(x, row_count(x)), length(named))
  `class<-`(object, c("caretrs_preProcess", "preProcess"))
}

# A function that learns the steps from some rows of `x`, and returns all of `x` transformed. What
# does not depend on the rows is done once.
refitting_preprocessor <- function(x, y, method, options) {
  options <- replace(preprocess_defaults, names(options), options)
  blank <- new_preprocess(x, method, options)
  stepped <- is_stepped(blank)
  values <- column_matrix(x, which(stepped))
  rownames(values) <- NULL
  # The most common steps read complete `options$rows` in place, which spares R's memory.
  steps <- names(blank$method)
  in_place <- all(steps %in% c("center", "scale", "range", "pca", "ignore")) && !anyNA(values)
  function(rows) {
    if (in_place && length(rows) > 1L) options$rows <- as.integer(rows)
    training <- if (is.null(options$rows)) values[rows, , drop = FALSE] else values
    object <- estimate_steps(blank, training, y[rows], options, take_rows(x, rows))
    if (!all(stepped)) {
      return(preprocess_apply(object, x))
    }
    kept <- blank$columns[!blank$columns %in% object$method[["remove"]]]
    apply_stages(object, pick_columns(values, kept), x)
  }
}

estimate_steps <- function(object, values, y, options, data) {
  filtered <- apply_filters(object$method, values, y, options)
  method <- without_lone_columns(filtered, object$wildcards)
  if (!identical(method, object$method)) {
    object$method <- method
    values <- pick_columns(values, object$columns[is_stepped(object)])
  }
  estimate_stages(object, values, options, data)
}

new_preprocess <- function(x, method, options) {
  columns <- column_names(x)
  list(
    dim = NULL, bc = NULL, yj = NULL, et = NULL, invHyperbolicSine = NULL, mean = NULL, std = NULL,
    ranges = NULL, rotation = NULL,
    method = assign_columns(method, columns, numeric_columns(x)),
    thresh = options$thresh, pcaComp = options$pcaComp, numComp = NULL, ica = NULL,
    wildcards = wildcard_steps(method), k = options$k, knnSummary = options$knnSummary,
    bagImp = NULL, median = NULL, data = NULL, rangeBounds = options$rangeBounds,
    columns = columns
  )
}

count_complete <- function(x, rows) {
  columns <- if (is.list(x)) unclass(x) else list(x)
  if (!anyNA(columns, recursive = TRUE)) {
    return(rows)
  }
  if (all(bare_numbers(columns))) {
    return(rows - as.integer(native(rs_count_incomplete(columns, rows))))
  }
  columns <- columns[vapply(columns, is.atomic, NA)]
  if (length(columns)) sum(complete.cases(columns)) else 0L
}

# Which of the object's columns are taken by a step other than those `except`.
is_stepped <- function(object, except = NULL) {
  method <- object$method
  taken <- columns_of(method, match(names(method), c("ignore", "remove", except), 0L) == 0L)
  match(object$columns, taken, 0L) > 0L
}

# As in caret, later steps learn from transformed and rescaled values, but not from imputed ones.
estimate_stages <- function(object, values, options, data) {
  pending <- NULL
  for (name in active_stages(object)) {
    # PCA standardises for itself, so it need not wait for a rescaled copy.
    if (!is.null(pending) && name != "spatialSign" && !(pending == "scaling" && name == "pca")) {
      values <- preprocess_stage(pending)$apply(object, values, data)
      pending <- NULL
    }
    if (options$verbose) cat("Estimating ", name, "\n", sep = "")
    object <- preprocess_stage(name)$estimate(object, values, options, data)
    if (!name %in% c(imputation_steps, "pca", "ica")) pending <- name
  }
  object
}

apply_stages <- function(object, values, data) {
  for (name in active_stages(object)) values <- preprocess_stage(name)$apply(object, values, data)
  values
}

# A matrix for a matrix, and a base data frame for a data frame. Other columns pass through.
preprocess_apply <- function(object, x) {
  # With its class, every `$` on the object would search for a method.
  object <- unclass(object)
  present <- column_names(x)
  columns <- object$columns
  positions <- which(is_stepped(object, except = "conditionalX"))
  wanted <- columns[positions]
  if (!identical(present, columns)) {
    # A matrix that came without names is taken by position.
    unnamed <- is.matrix(x) && identical(present, default_column_names(length(columns)))
    if (unnamed && !any(columns %in% present)) colnames(x) <- present <- columns
    positions <- locate_columns(x, wanted)
    wanted <- wanted[order(positions)]
    positions <- sort(positions)
  }
  values <- apply_stages(object, stage_input(object, x, positions, wanted), x)
  spent <- wanted %in% spent_columns(object$method)
  removed <- object$method[["remove"]]
  if (length(removed)) removed <- match_ignoring_case(removed, replace(present, positions, NA))
  merge_columns(x, values, positions[!spent], c(positions[spent], removed))
}

# The columns that components replace.
spent_columns <- function(method) {
  mixed <- columns_of(method, c("pca", "ica"))
  if (length(mixed)) mixed[!mixed %in% method[["spatialSign"]]]
}

# The first columns of `values` go to the positions `kept` of `x`, and the others to its end.
merge_columns <- function(x, values, kept, dropped) {
  names <- column_names(x)
  made <- column_names(values)
  added <- length(kept) + seq_len(length(made) - length(kept))
  staying <- if (length(dropped)) which(!seq_along(names) %in% dropped) else seq_along(names)
  names <- c(names[staying], made[added])
  if (is.list(x)) {
    columns <- if (is.list(values)) unclass(values) else native(rs_matrix_columns(values))
    merged <- c(`[<-`(unclass(x), kept, columns[seq_along(kept)])[staying], columns[added])
    return(new_frame(`names<-`(merged, names), row_names = .row_names_info(x, 0L)))
  }
  if (length(staying) > length(kept)) {
    x[, kept] <- values[, seq_along(kept)]
    values <- cbind(x[, staying, drop = FALSE], values[, added, drop = FALSE])
  }
  labels <- list(dimnames(x)[[1L]], names)
  if (!identical(dimnames(values), labels)) dimnames(values) <- labels
  values
}
