few_boots <- function(...) trainControl("boot", 3, savePredictions = "all", ...)

# Normal columns around `offset`, and an outcome `y` of classes or, for none, of numbers.
learner_data <- function(rows, columns, classes = 0L, offset = 0, seed = 1) {
  withr::local_seed(seed)
  x <- matrix(rnorm(rows * columns), rows, dimnames = list(NULL, paste0("x", seq_len(columns))))
  signal <- x[, 1L] - x[, 2L] + rnorm(rows) / 2
  y <- if (classes) cut(rank(signal), classes, letters[seq_len(classes)]) else signal
  data.frame(x + offset, y = y)
}

# Runs one call of train() on both engines. Metrics may differ by `metrics`, and held-out
# probabilities or numbers by `values`.
expect_engines_agree <- function(..., metrics = 1e-6, values = metrics) {
  call <- substitute(seeded_train(...))
  native <- quietly(eval.parent(call))
  caller <- parent.frame()
  reference <- quietly(on_r_engine(eval(call, caller)))
  expect_identical(c(native$engine, reference$engine), c("native", "r"))
  gap <- function(a, b) {
    expect_identical(is.na(a), is.na(b))
    max(0, abs(as.matrix(a) - as.matrix(b)), na.rm = TRUE)
  }
  expect_lte(gap(native$results[native$perfNames], reference$results[native$perfNames]), metrics)
  if (!is.null(native$pred)) {
    expect_lte(gap(Filter(is.double, native$pred), Filter(is.double, reference$pred)), values)
  }
  invisible(native)
}

# Compares the description, grids and order of a model list with caret's.
expect_list_like_caret <- function(method, x = as.matrix(iris[1:4]), y = iris$Species) {
  ours <- builtin_model(method)
  theirs <- in_caret(getModelInfo(method, regex = FALSE)[[1L]])
  fields <- c("label", "library", "type", "parameters")
  expect_equal(ours[fields], theirs[fields])
  for (search in c("grid", "random")) {
    for (len in c(1L, 4L, 9L)) {
      grids <- lapply(list(ours, theirs), function(model) {
        set.seed(len)
        grid <- model$grid(x, y, len, search)
        list(grid, unlist(model$sort(grid), use.names = FALSE), runif(1L))
      })
      expect_equal(grids[[1L]], grids[[2L]], ignore_attr = "out.attrs")
    }
  }
}
