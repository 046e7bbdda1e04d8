# Upper estimates of the native learners' working memory, in bytes: what all fits have `shared`, and
# what `each` running fit adds. The factors are measured peaks of the Rust code, rounded up.

# `own` is a learner's `memory` field. `tested` is the most rows that a fit predicts.
learner_memory <- function(own, x, y, grid = NULL, tested = 0) {
  outputs <- if (is.matrix(y)) ncol(y) else max(nlevels(y), 1)
  sizes <- list(
    rows = as.double(nrow(x)), cells = prod(dim(x)), outputs = outputs, tested = as.double(tested)
  )
  # Indices, weights and scores for every row.
  common <- c(shared = 0, each = sizes$rows * (80 + 40 * outputs))
  if (is.null(own)) common else common + own(x, sizes, grid)
}

# The threads for one fit outside the engine, or an error if it cannot be made.
fit_threads <- function(own, x, y, grid = NULL) {
  need <- learner_memory(own, x, y, grid)
  threads_with_room(need[["each"]], "A fit to `x`", need[["shared"]])
}

# Cross-products of the columns, with factors as dummy columns.
linear_memory <- function(x, sizes, grid) {
  columns <- if (is.data.frame(x)) sum(pmax(vapply(x, nlevels, 0L), 1)) else ncol(x)
  c(0, 24 * columns^2)
}

lda_memory <- function(x, sizes, grid) c(0, 40 * min(dim(x)) * ncol(x))

# A class with fewer rows than columns is refused before its covariance is formed.
qda_memory <- function(x, sizes, grid) {
  c(0, 24 * min(sizes$cells, (sizes$outputs + 1) * ncol(x)^2))
}

glmnet_memory <- function(x, sizes, grid) {
  c(0, 16 * sizes$cells + 48 * sizes$rows * sizes$outputs + 8 * min(dim(x)) * ncol(x))
}

# Forests and boosting code each column once, as ranks or as bins.
ensemble_memory <- function(x, sizes, grid) c(20 * sizes$cells, 0)

# Permutation importance gives each out-of-bag row a donor for each column, and notes its detours.
permutation_memory <- function(x, sizes, grid) {
  ensemble_memory(x, sizes, grid) + c(0, 4 * sizes$cells + 500 * sizes$rows)
}

rpart_memory <- function(x, sizes, grid) c(16, 24) * sizes$cells

# The lists of neighbours are kept only within the budget of learners/neighbours/pool.rs.
neighbour_memory <- function(x, sizes, grid) {
  lists <- if (!is.null(grid)) 16 * sizes$rows * (3 * max(grid$k) + 8) else 0
  tallies <- 8 * sizes$tested * length(grid$k) * sizes$outputs
  c(if (lists <= 512 * 1024^2) lists else 0, 10 * sizes$cells + tallies)
}

# Each training row has its labels, and their counts for every k, in blocks of eight.
mlknn_memory <- function(x, sizes, grid) {
  counts <- 4 * sizes$rows * (1 + length(grid$k)) * (sizes$outputs + 7)
  neighbour_memory(x, sizes, grid) + c(0, counts)
}

# Each pair of classes scores every tested row. The cache has its smallest size here.
svm_memory <- function(x, sizes, grid) {
  scores <- 4 * sizes$outputs^2 * (sizes$tested + 20) * NROW(grid)
  c(0, 20 * sizes$cells + scores + min(4 * sizes$rows^2, 64 * 1024^2))
}

# For one search of `training` outside the engine, with `each` bytes for every one of the `queries`.
check_search_room <- function(training, queries, each, what) {
  index <- 10 * length(training) + 32 * nrow(training)
  check_room(index + (48 + each) * nrow(queries), what)
}
