# Submodels: one fit at the largest value of a parameter also predicts for its smaller values.

# A model list's `loop`. There is one fit for each combination of the columns `by`, in the order in
# which `grid` first has them.
submodel_loop <- function(grid, name, by = setdiff(names(grid), name)) {
  key <- do.call(paste, c(list(character(nrow(grid))), unname(as.list(grid[by]))))
  groups <- unname(split(seq_along(key), match(key, key)))
  largest <- vapply(groups, function(rows) rows[which.max(grid[[name]][rows])], 0L)
  list(
    loop = grid[largest, c(by, name), drop = FALSE],
    submodels = lapply(groups, function(rows) grid[setdiff(rows, largest), name, drop = FALSE])
  )
}

# What `predict` and `prob` return: `predict_at(value)` for the fit's own value of the parameter,
# or with submodels a list of that and theirs.
each_submodel <- function(fit, submodels, name, predict_at) {
  own <- predict_at(fit$tuneValue[[name]])
  if (is.null(submodels)) own else c(list(own), lapply(submodels[[name]], predict_at))
}

# The rows of a data frame, ordered by the vectors in `...`.
sort_rows <- function(x, ...) x[order(...), , drop = FALSE]
