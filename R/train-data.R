# The data of a run, from either interface:
#   x, y, weights, offset   what the model sees
#   type, levels            the kind of problem, and its classes
#   source                  what the result needs: the `design` that turns new data into `x`, the
#                           `table` to keep, how many rows were `given`, and which `rows` are used

table_data <- function(x, y, weights, settings) {
  table <- checked_table(x, y, settings$model)
  x <- table$x
  weights <- check_weights(weights, nrow(x))
  source <- list(
    design = table$design, given = nrow(x), rows = seq_len(nrow(x)), predictors = ncol(x)
  )
  if (settings$control$returnData) {
    source$table <- as.data.frame(x)
    source$table$.outcome <- table$y
    source$table$.weights <- weights
  }
  training_data(apply_design(table$design, x), table$y, weights, source, x, settings$model)
}

checked_table <- function(x, y, model) {
  x <- as_predictors(x)
  check_unique_names(column_names(x), "x")
  y <- as_outcome(y, model)
  if (row_count(x) != NROW(y)) {
    abort("`x` has %d rows, but `y` has %d values.", nrow(x), NROW(y))
  }
  list(x = x, y = y, design = column_design(x, encode = isTRUE(model$numeric_only)))
}

# `inputs` is what the design made of `table`.
training_data <- function(inputs, y, weights, source, table, model) {
  check_outcome(y, model)
  if (!is.matrix(y) && is.numeric(y) && has_two_values(y)) {
    warn("The outcome has two values but is numeric, so this is regression. Classes need a factor.")
  }
  type <- if (is.factor(y)) "Classification" else if (is.matrix(y)) "MultiLabel" else "Regression"
  levels <- switch(type,
    Classification = structure(levels(y), ordered = is.ordered(y)),
    MultiLabel = colnames(y),
    Regression = NA
  )
  list(
    x = name_rows(inputs$x, table), y = y, weights = weights, offset = inputs$offset, type = type,
    levels = levels, source = source
  )
}

# A model's residuals and fitted values are then named as they are under caret.
name_rows <- function(x, table) {
  ids <- attr(table, "row.names") %||% rownames(x)
  if (is.null(ids)) {
    return(x)
  }
  # make.names() would take three times as long over row numbers.
  names <- if (is.integer(ids)) sprintf("X%d", ids) else make.names(ids, unique = TRUE)
  if (is.matrix(x)) `rownames<-`(x, names) else `attr<-`(x, "row.names", names)
}

# A numeric vector, a factor, or for a multi-label model a 0/1 matrix.
as_outcome <- function(y, model) {
  if ("MultiLabel" %in% model$type) {
    return(label_outcome(y))
  }
  if (is.numeric(y) && is.null(attributes(y))) {
    return(y)
  }
  y <- split_vector(y, "y", min_length = 0L)
  if (is.character(y) || is.logical(y)) {
    return(factor(unname(y)))
  }
  if (!is.numeric(y) && !is.factor(y)) {
    abort("The outcome must be numbers or classes, but it is of class %s.", class(y)[1L])
  }
  if (is.factor(y)) y else as.vector(y)
}

label_outcome <- function(y) {
  y <- as_predictors(as_label_matrix(y, "y"))
  if (!all(y %in% 0:1)) abort("`y` must be a matrix of 0 and 1, with a column for each label.")
  y
}

check_outcome <- function(y, model) {
  if (NROW(y) < 2L) abort("Training needs at least 2 rows, but there are %d.", NROW(y))
  if (anyNA(y) || (is.numeric(y) && any(is.infinite(y)))) {
    abort("The outcome has missing or infinite values. Remove those rows first.")
  }
  if (is.factor(y) && !isTRUE(model$takes_any_classes)) {
    unused <- levels(y)[tabulate(y, nlevels(y)) == 0L]
    if (length(unused)) {
      abort("The outcome has no rows of the level %s. Use `droplevels()`.", quote_names(unused))
    }
    if (nlevels(y) < 2L) abort("The outcome has only one class, %s.", quote_names(levels(y)))
  }
}

check_weights <- function(weights, rows) {
  if (is.null(weights)) {
    return(NULL)
  }
  if (!is.numeric(weights) || length(weights) != rows) {
    abort("`weights` must be %d numbers, one for each row, not %s.", rows, describe(weights))
  }
  if (!all(is.finite(weights)) || any(weights < 0) || !any(weights > 0)) {
    abort("`weights` must be finite and not negative, and some must be above zero.")
  }
  as.vector(weights)
}

# The same data, on some of its rows.
take_data <- function(data, rows) {
  for (field in c("x", "y", "weights", "offset")) {
    if (!is.null(data[[field]])) data[[field]] <- take_rows(data[[field]], rows)
  }
  data
}
