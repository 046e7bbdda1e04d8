two_irises <- droplevels(iris[51:150, ])

# A model that guesses at random: any departure from caret's use of the stream shows in its results.
guessing_model <- function(submodels = FALSE) {
  for_each <- function(submodels, answer) {
    if (is.null(submodels)) answer() else lapply(0:nrow(submodels), answer)
  }
  collapse <- function(grid) {
    largest <- grid[grid$size == max(grid$size), ]
    smaller <- function(kind) grid[grid$kind == kind & grid$size < max(grid$size), "size", drop = FALSE]
    list(loop = largest, submodels = lapply(largest$kind, smaller))
  }
  list(
    label = "Guessing", library = NULL, type = c("Classification", "Regression"),
    parameters = data.frame(
      parameter = c("kind", "size"), class = c("character", "numeric"), label = c("Kind", "Size")
    ),
    grid = function(x, y, len = NULL, search = "grid") {
      expand.grid(size = sample(20, len), kind = c("z", "c")[seq_len(min(len, 2))])
    },
    loop = if (submodels) collapse,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) list(y = sample(unname(y))),
    predict = function(modelFit, newdata, submodels = NULL) {
      for_each(submodels, function(...) sample(modelFit$y, nrow(newdata), TRUE))
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      for_each(submodels, function(...) {
        first <- runif(nrow(newdata))
        data.frame(versicolor = first, virginica = 1 - first)
      })
    },
    sort = function(x) x[order(-x$size), ]
  )
}

# Runs one call of train() under both packages, and expects the same result, report and stream.
expect_like_caret <- function(..., fields = c("results", "bestTune", "resample", "pred"),
                              engine = NULL, tolerance = 1e-6) {
  runs <- eval.parent(substitute(with_both("train", ...)))
  ours <- runs$ours$value
  theirs <- runs$caret$value
  expect_equal(unclass(ours)[fields], unclass(theirs)[fields], tolerance = tolerance)
  for (field in c("index", "indexOut", "seeds")) {
    expect_equal(ours$control[[field]], theirs$control[[field]])
  }
  expect_identical(printed(ours), printed(theirs))
  expect_identical(runs$ours$stream, runs$caret$stream)
  if (!is.null(engine)) expect_identical(ours$engine, engine)
  invisible(list(ours = ours, caret = theirs))
}

seeded_train <- function(..., seed = 1) {
  set.seed(seed)
  eval.parent(substitute(train(...)))
}

once <- function(...) trainControl("none", ...)

three_folds <- function(...) trainControl("cv", 3, ...)

on_r_engine <- function(expr) withr::with_options(list(caretrs.engine = "r"), expr)
