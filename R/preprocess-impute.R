# The steps medianImpute, knnImpute and bagImpute.

estimate_medians <- function(object, x, ...) {
  x <- pick_columns(x, object$method[["medianImpute"]])
  medians <- statistic(column_quantiles(x, 0.5), 1L)
  empty <- is.na(medians)
  if (any(empty)) warn("These variables are never filled: %s", toString(colnames(x)[empty]))
  object$median <- replace(medians, empty, 0)
  object
}

impute_by_medians <- function(object, x, ...) {
  medians <- as.double(object$median[column_names(x)])
  shaped_like(native(rs_fill_gaps(x, medians, threads_for(cell_count(x), 1))), x)
}

estimate_neighbours <- function(object, x, ...) {
  x <- pick_columns(x, object$method[["knnImpute"]])
  complete <- complete_rows(x)
  if (nrow(complete) < object$k) too_few_complete_rows(x, "knnImpute", object$k)
  object$data <- new_frame(matrix_columns(complete))
  object
}

impute_by_neighbours <- function(object, x, ...) {
  names <- object$method[["knnImpute"]]
  rows <- if (anyNA(x)) which(!complete.cases(pick_columns(x, names)))
  if (!length(rows)) {
    return(x)
  }
  complete <- column_matrix(object$data, seq_along(names))
  gaps <- x[rows, names, drop = FALSE]
  finite_moments(gaps)
  # Every training row is equally near to a row without any value.
  blank <- rowSums(!is.na(gaps)) == 0
  if (any(blank)) gaps[blank, ] <- rep(apply(complete, 2L, object$knnSummary), each = sum(blank))
  check_search_room(complete, gaps, 12 * object$k, 'Step "knnImpute"')
  donors <- native(rs_donors(complete, gaps, object$k, threads_for(length(gaps), nrow(complete))))
  dim(donors) <- c(object$k, length(rows))
  cells <- which(is.na(gaps), arr.ind = TRUE)
  offers <- complete[cbind(c(donors[, cells[, 1L]]), rep(cells[, 2L], each = object$k))]
  gaps[cells] <- summarise_columns(matrix(offers, object$k), object$knnSummary)
  x[rows, names] <- gaps
  x
}

summarise_columns <- function(x, summary) {
  if (identical(summary, mean)) colMeans(x) else apply(x, 2L, summary)
}

# Every other column helps to predict, numeric or not.
estimate_bagged_trees <- function(object, x, options, data) {
  inputs <- bagging_inputs(object)
  if (length(inputs) < 2L) abort('Step "bagImpute" needs at least two columns.')
  frame <- bagging_frame(inputs, x, data)
  if (!any(complete.cases(frame))) too_few_complete_rows(setNames(frame, inputs), "bagImpute", 1L)
  object$bagImp <- lapply(setNames(nm = object$method[["bagImpute"]]), function(name) {
    formula <- outcome_formula(paste(names(frame)[inputs == name], "~ ."))
    model <- ipred::bagging(formula, frame, nbagg = 10, keepX = FALSE)
    list(var = name, model = without_rows(model))
  })
  object
}

bagging_inputs <- function(object) setdiff(object$columns, object$method[["remove"]])

# The columns `inputs`, transformed where `x` has them, under names that suit a formula.
bagging_frame <- function(inputs, x, data) {
  others <- setdiff(inputs, colnames(x))
  untouched <- as.data.frame(data[, locate_columns(data, others), drop = FALSE])
  columns <- c(matrix_columns(x), setNames(as.list(untouched), others))[inputs]
  new_frame(setNames(columns, make.names(inputs, unique = TRUE)))
}

# Prediction needs only the trees.
without_rows <- function(model) {
  model$mtrees <- lapply(model$mtrees, function(member) {
    member$btree[c("where", "y", "call")] <- NULL
    member$bindx <- NULL
    member
  })
  model
}

impute_by_bagged_trees <- function(object, x, data) {
  if (!anyNA(x)) {
    return(x)
  }
  check_installed("ipred", 'Step "bagImpute"')
  inputs <- bagging_inputs(object)
  frame <- bagging_frame(inputs, x, data)
  # Each column is filled with the help of those filled before it.
  for (imputer in object$bagImp[colSums(is.na(x))[names(object$bagImp)] > 0]) {
    rows <- which(is.na(x[, imputer$var]))
    x[rows, imputer$var] <- predict(imputer$model, take_rows(frame, rows))
    frame[[match(imputer$var, inputs)]] <- unname(x[, imputer$var])
  }
  x
}
