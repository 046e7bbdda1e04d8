# Numeric columns as the kernels take them: a double matrix with column names. Those that work on
# one column at a time also take a data frame of plain numbers.

is_numeric_column <- function(column) is.numeric(column) && NCOL(column) == 1L

numeric_columns <- function(x) {
  if (!is.list(x)) {
    return(rep(is.numeric(x), ncol(x)))
  }
  numeric <- bare_numbers(x)
  for (j in which(!numeric)) numeric[j] <- is_numeric_column(.subset2(x, j))
  numeric
}

# The columns of `x` at `positions`, named `names`. A column that holds only NA counts as numeric.
column_matrix <- function(x, positions, names = column_names(x)[positions]) {
  force(names)
  if (is.data.frame(x)) {
    as_numbers <- function(column, j) {
      if (!is_numeric_column(column) && !all(is.na(column))) {
        abort("Column `%s` must be numeric.", names[j])
      }
      as.double(column)
    }
    x <- bind_columns(.subset(x, positions), row_count(x), convert = as_numbers)
  } else {
    if (!identical(positions, seq_len(ncol(x)))) x <- x[, positions, drop = FALSE]
    if (!is.numeric(x) && !all(is.na(x))) abort("Column %s must be numeric.", quote_names(names))
    if (!is.double(x)) storage.mode(x) <- "double"
  }
  if (!identical(dimnames(x)[[2L]], names)) dimnames(x) <- list(NULL, names)
  x
}

cell_count <- function(x) if (is.list(x)) prod(row_count(x), length(unclass(x))) else length(x)

# What a kernel made of `x`, with its names.
shaped_like <- function(values, x) {
  `attributes<-`(values, if (is.list(x)) attributes(x) else attributes(x)[c("dim", "dimnames")])
}

# These two skip the copy where `names` are all the columns, as they mostly are.
pick_columns <- function(x, names) {
  if (identical(column_names(x), names)) x else x[, names, drop = FALSE]
}

replace_columns <- function(x, names, values) {
  if (identical(column_names(x), names)) {
    dimnames(values) <- dimnames(x)
    return(values)
  }
  x[, names] <- values
  x
}

complete_rows <- function(x) if (anyNA(x)) x[complete.cases(x), , drop = FALSE] else x

matrix_columns <- function(x) {
  columns <- if (is.double(x)) {
    native(rs_matrix_columns(x))
  } else {
    lapply(seq_len(ncol(x)), function(j) unname(x[, j]))
  }
  `names<-`(columns, column_names(x))
}

# Rows `count`, `mean`, `sd`, `min` and `max`, over the values present in `rows` or all rows.
column_moments <- function(x, rows = NULL) {
  moments <- native(rs_column_moments(x, rows, threads_for(cell_count(x), 0.5)))
  dimnames(moments) <- list(c("count", "mean", "sd", "min", "max"), column_names(x))
  moments
}

# A row for each of `shares`, over the values present.
column_quantiles <- function(x, shares) {
  quantiles <- native(rs_column_quantiles(x, shares, column_threads(x, 5 * length(shares))))
  `dimnames<-`(quantiles, list(NULL, column_names(x)))
}

# One infinite value would spoil every estimate of its column.
finite_moments <- function(x, rows = NULL) {
  moments <- column_moments(x, rows)
  infinite <- moments["min", ] == -Inf | moments["max", ] == Inf
  if (any(infinite)) abort("Column %s has infinite values.", quote_names(colnames(x)[infinite]))
  moments
}

is_constant <- function(moments) unname(moments["min", ] >= moments["max", ])

# A row of a table of statistics, which keeps its name even if there is one column.
statistic <- function(table, row) `names<-`(table[row, ], column_names(table))

# The rows of `table` hold what to subtract from each column, divide it by, and add.
rescale_columns <- function(x, table) native(rs_rescale(x, table, threads_for(cell_count(x), 2)))

# What rescale_columns() takes to standardise. A constant column becomes zeros.
standardisation <- function(moments) {
  rbind(moments["mean", ], replace(moments["sd", ], is_constant(moments), 1), 0)
}

# The threads for a kernel that takes `bytes` for each value of the column in hand.
column_threads <- function(x, cost, bytes = 24) {
  threads <- threads_for(cell_count(x), cost)
  threads_with_room(bytes * row_count(x), "A column of `x`", threads = threads)
}
