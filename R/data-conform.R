# Makes new data look like the data that a model was fitted to.

# The columns of `prototype`, taken from `data`, with its order, names, types and levels.
conform_columns <- function(data, prototype) {
  wanted <- column_names(prototype)
  if (!identical(column_names(data), wanted)) {
    data <- data[, locate_columns(data, wanted), drop = FALSE]
    colnames(data) <- wanted
  }
  if (is.matrix(prototype) && is.matrix(data) && !is.character(data)) {
    if (is.logical(data) && !is.logical(prototype)) storage.mode(data) <- "double"
    return(data)
  }
  if (is.matrix(data)) data <- as.data.frame(data)
  if (is.matrix(prototype)) prototype <- rep(list(numeric()), length(wanted))
  columns <- .subset(data, seq_along(wanted))
  for (j in which(!(bare_numbers(columns) & bare_numbers(prototype)))) {
    columns[[j]] <- conform_column(columns[[j]], .subset2(prototype, j), wanted[j])
  }
  new_frame(columns, row_names = .row_names_info(data, 0L))
}

conform_column <- function(column, prototype, name) {
  if (NCOL(column) != NCOL(prototype)) {
    abort("Column `%s` has %d parts, but had %d in training.", name, NCOL(column), NCOL(prototype))
  }
  if (is.factor(prototype)) {
    return(conform_factor(column, prototype, name))
  }
  if (is.character(prototype)) {
    return(as.character(column))
  }
  if (is.logical(prototype) && !is.logical(column)) {
    spelling <- if (is.numeric(column)) c("0", "1") else c("FALSE", "TRUE")
    return(as.integer(conform_factor(column, factor(NULL, spelling), name)) == 2L)
  }
  if (inherits(prototype, time_classes)) {
    return(conform_time(column, prototype, name))
  }
  if (is.character(column) || is.factor(column) || is.list(column)) {
    abort("Column `%s` held numbers in training, but now it is %s.", name, class(column)[1L])
  }
  if (is.logical(column) && !is.logical(prototype)) column + 0 else column
}

time_classes <- c("Date", "POSIXct", "difftime")

# Models see times as bare numbers, so days must not arrive where seconds were learnt.
conform_time <- function(column, prototype, name) {
  kind <- intersect(class(prototype), time_classes)
  if (inherits(column, "POSIXlt")) column <- as.POSIXct(column)
  bare <- is.vector(column, "numeric") || is.logical(column)
  if (!bare && !inherits(column, kind)) {
    abort("Column `%s` was %s in training, but now it is %s.", name, kind, class(column)[1L])
  }
  if (inherits(column, "difftime")) units(column) <- units(prototype)
  column
}

conform_factor <- function(column, prototype, name) {
  if (identical(attributes(column), attributes(prototype))) {
    return(column)
  }
  labels <- as.character(column)
  # addNA() makes a level of the missing values.
  seen <- setdiff(labels, if (!anyNA(levels(prototype))) NA)
  codes <- match_ignoring_case(seen, levels(prototype))
  if (anyNA(codes)) {
    abort(
      "Column `%s` has the new level %s, which the training data did not have.",
      name, quote_names(seen[is.na(codes)])
    )
  }
  column <- codes[match(labels, seen)]
  attributes(column) <- attributes(prototype)
  column
}

abort_not_numeric <- function(name) {
  abort("Column `%s` must be numeric, as it was in training.", name)
}
