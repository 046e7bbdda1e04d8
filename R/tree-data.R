# Training data and new data for the native trees.

# The levels of each column; NULL for those that are not factors.
column_levels <- function(x) {
  if (is.data.frame(x)) {
    return(lapply(unclass(x), attr, "levels", exact = TRUE))
  }
  setNames(vector("list", ncol(x)), colnames(x))
}

unordered_columns <- function(x) {
  if (!is.data.frame(x)) {
    return(logical(ncol(x)))
  }
  others <- !bare_numbers(x)
  is_unordered <- function(column) is.factor(column) && !is.ordered(column)
  replace(others, others, vapply(.subset(x, others), is_unordered, NA))
}

# Picks a fit's columns from `newdata` without copying numbers. `levels` is as column_levels() gave
# it in training, and `first_code` the number that the fit gives each column's first level.
# Levels that the fit does not know become missing values.
tree_columns <- function(newdata, levels, first_code = 0) {
  newdata <- as_predictors(newdata)
  positions <- locate_columns(newdata, names(levels))
  if (is.matrix(newdata) && is.double(newdata) && !any(lengths(levels))) {
    return(list(values = newdata, positions = positions))
  }
  columns <- .subset(if (is.matrix(newdata)) matrix_columns(newdata) else newdata, positions)
  misshapen <- lengths(columns) != nrow(newdata)
  if (any(misshapen)) {
    abort("Column %s must have one value for each row.", quote_names(names(levels)[misshapen]))
  }
  coded <- lengths(levels) > 0L
  first_code <- rep_len(first_code, length(coded))
  for (j in which(coded)) columns[[j]] <- level_codes(columns[[j]], levels[[j]]) + first_code[j] - 1
  for (j in which(!bare_numbers(columns))) {
    values <- columns[[j]]
    numbers <- !is.factor(values) && (is.numeric(unclass(values)) || is.logical(values))
    if (!numbers) abort_not_numeric(names(levels)[j])
  }
  list(values = lapply(columns, as.double))
}

level_codes <- function(values, known) {
  if (is.factor(values)) match(levels(values), known)[values] else match(values, known)
}
