# What the model lists of trees, forests and boosting share.

# `len` draws from `values`, which sample() would mistake for a count if there is only one.
draw_from <- function(values, len) values[sample.int(length(values), len, replace = TRUE)]

announce_short_grid <- function(count, what) {
  cat("note: only", count, what, "Truncating the grid to", count, ".\n\n")
}

default_mtry <- function(columns, y) {
  if (is.factor(y)) floor(sqrt(columns)) else max(floor(columns / 3), 1)
}

mtry_values <- function(x, y, len) {
  columns <- ncol(x)
  if (len == 1L || columns == 1L) {
    return(default_mtry(columns, y))
  }
  if (columns <= len) {
    announce_short_grid(columns - 1L, "unique complexity parameters in default grid.")
    return(as.numeric(2:columns))
  }
  if (columns < 500L) {
    return(floor(seq(2, columns, length.out = len)))
  }
  unique(floor(2^seq(1, log2(columns), length.out = len)))
}

# One fit at the extreme value of the grid's only parameter serves all the others.
nested_loop <- function(grid, decreasing) {
  grid <- grid[order(grid[[1L]], decreasing = decreasing), , drop = FALSE]
  list(loop = grid[1L, , drop = FALSE], submodels = list(grid[-1L, , drop = FALSE]))
}

# The class of each row's largest score; NA for a row without scores.
top_class <- function(scores, classes = colnames(scores)) {
  factor_from_codes(max.col(scores, "first"), classes)
}

factor_from_codes <- function(codes, levels) {
  `attributes<-`(as.integer(codes), list(levels = levels, class = "factor"))
}
