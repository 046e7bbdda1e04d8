test_that("each step alone matches caret", {
  x <- mixed_cars()[-4]
  steps <- c(
    "center", "scale", "range", "BoxCox", "YeoJohnson", "pca", "spatialSign", "zv", "nzv", "corr",
    "conditionalX", "medianImpute"
  )
  for (step in steps) {
    expect_preprocess_parity(x, step, outcome = factor(mtcars$vs), newdata = x[c(9, 3, 20), ])
  }
  expect_preprocess_parity(x, "expoTrans", tolerance = 1e-5)
})

test_that("combined steps match caret", {
  x <- mixed_cars()
  expect_preprocess_parity(x, c("scale", "center"))
  expect_preprocess_parity(x, c("pca", "zv", "nzv", "corr", "BoxCox", "spatialSign"))
  expect_preprocess_parity(x, c("range", "YeoJohnson", "medianImpute"), rangeBounds = c(-1, 2.5))
  expect_preprocess_parity(x, c("zv", "range", "pca"), pcaComp = 3)
  expect_preprocess_parity(x, c("nzv", "BoxCox", "YeoJohnson", "pca"), thresh = 0.5, fudge = 0.05)
  expect_preprocess_parity(as.matrix(mtcars), c("BoxCox", "center", "corr"), cutoff = 0.7)
  expect_preprocess_parity(as.matrix(mtcars[1:4]), "pca", newdata = as.matrix(mtcars))
  expect_preprocess_parity(cbind(mtcars, again = mtcars[1:3]), "BoxCox")
  expect_preprocess_parity(iris, "pca", newdata = iris[c(5, 70), ])
  expect_preprocess_parity(iris, "pca")
})

test_that("a list gives each step its own columns", {
  x <- mixed_cars()
  expect_preprocess_parity(x, list(center = c("mpg", "disp"), pca = c("wt", "size"), scale = "wt"))
  signs <- predict(preProcess(x, list(pca = c("mpg", "disp"), spatialSign = c("_PC_", "wt"))), x)
  expect_equal(signs$PC1^2 + signs$PC2^2 + signs$wt^2, rep(1, 32))
  expect_error(preProcess(x, list(center = "nowhere")), "`nowhere`")
})

test_that("missing values are skipped and filled as by caret", {
  skip_if_not_installed("RANN")
  skip_if_not_installed("ipred")
  x <- cbind(airquality[1:4], month = factor(airquality$Month))
  methods <- list(
    "center", "range", "corr", "spatialSign", "pca", c("YeoJohnson", "medianImpute", "pca"),
    c("BoxCox", "knnImpute"), c("knnImpute", "pca"), "bagImpute", c("bagImpute", "center", "scale")
  )
  for (method in methods) expect_preprocess_parity(x, method)
  expect_preprocess_parity(x, "knnImpute", k = 3, knnSummary = median)
  expect_equal(preProcess(x, "center", na.remove = FALSE)$mean, colMeans(x[1:4]))
  expect_preprocess_parity(cbind(x, none = NA_real_), "medianImpute")
})

test_that("knnImpute takes caret's donors among equally near rows", {
  skip_if_not_installed("RANN")
  skip_if(R.version$arch == "aarch64", "RANN's fused arithmetic breaks ties in its own way")
  expect_preprocess_parity(MASS::biopsy[2:10], "knnImpute")
  set.seed(1)
  for (trial in 1:60) {
    columns <- sample(5, 1)
    draw <- function(rows) matrix(rpois(rows * columns, seq_len(columns)) / 3, rows, byrow = TRUE)
    complete <- draw(sample(c(6, 40, 500), 1))
    queries <- draw(20)
    k <- sample(5, 1)
    donors <- matrix(native(rs_donors(complete, queries, k, 2L)), k)
    expected <- t(RANN::nn2(complete, queries, k)$nn.idx)
    expect_identical(apply(donors, 2L, sort), apply(expected, 2L, sort))
  }
})

test_that("independent components match caret", {
  skip_if_not_installed("fastICA")
  expect_preprocess_parity(iris, "ica", n.comp = 2)
  expect_error(preProcess(iris, "ica"), "`n.comp`")
})

test_that("principal components have the signs of prcomp() at every shape", {
  set.seed(1)
  for (shape in list(c(700, 3), c(300, 12), c(81, 40), c(1500, 40), c(20, 150))) {
    x <- matrix(rexp(prod(shape)), shape[1]) + rnorm(shape[1])
    fit <- preProcess(x, "pca")
    expected <- prcomp(x, scale. = TRUE, rank. = fit$numComp)
    expect_equal(unname(fit$rotation), unname(expected$rotation), tolerance = 1e-8)
    expect_equal(predict(fit, x), expected$x, tolerance = 1e-8)
  }
})

test_that("principal components allow for dependent, constant and lone columns", {
  x <- cbind(as.matrix(quakes), total = quakes$lat + quakes$mag, flat = 1)
  expect_warning(fit <- preProcess(x, "pca"), "zero variances: flat")
  expected <- prcomp(x[, -7], scale. = TRUE, rank. = fit$numComp)$x
  expect_equal(abs(predict(fit, x)), abs(expected))
  expect_warning(lone <- preProcess(iris[4:5], "pca"), "only a single predictor")
  expect_named(predict(lone, iris[4:5]), names(iris)[4:5])
})

test_that("only the columns of a step decide which rows are complete", {
  x <- cbind(mtcars[1:4], note = c(rep(NA, 26), letters[1:6]))
  expect_equal(preProcess(x, "pca")$rotation, preProcess(mtcars[1:4], "pca")$rotation)
  expect_identical(nrow(preProcess(x, "knnImpute")$data), 32L)
})

test_that("every kind of table gives the same numbers", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  skip_if_not_installed("Matrix")
  x <- setNames(trees, c("girth (in)", "50% height", "Volume"))
  method <- c("BoxCox", "YeoJohnson", "center", "scale")
  expected <- unname(as.matrix(predict(preProcess(x, method), x)))
  expect_false(isTRUE(all.equal(expected, unname(scale(x)), check.attributes = FALSE)))
  sparse <- function(x) Matrix::Matrix(as.matrix(x), sparse = TRUE)
  for (convert in list(as.matrix, tibble::as_tibble, data.table::as.data.table, sparse)) {
    result <- predict(preProcess(convert(x), method), convert(x))
    expect_equal(unname(as.matrix(result)), expected)
    if (is.data.frame(result)) expect_identical(class(result), class(convert(x)))
  }
})

test_that("steps that leave a data frame's columns in place give a matrix's numbers", {
  set.seed(1)
  x <- data.frame(whole = c(NA, sample(20)), real = c(rnorm(20), NA), row.names = letters[1:21])
  methods <- list("medianImpute", c("center", "scale"), c("range", "medianImpute"))
  for (method in c(methods, list(list(center = "real", medianImpute = "whole")))) {
    expected <- as.data.frame(predict(preProcess(as.matrix(x), method), as.matrix(x)))
    steps <- preProcess(x, method)
    expect_identical(predict(steps, x), expected)
    expect_identical(predict(steps, x[0, ]), expected[0, ])
  }
})

test_that("an option counts with the default steps too", {
  expect_warning(steps <- preProcess(data.frame(a = c(1, NA, 3)), na.remove = FALSE), "computed")
  expect_identical(steps$mean, c(a = NA_real_))
})

test_that("new columns are found by name, in any order or case, or else by position", {
  x <- mtcars[c("vs", "mpg", "wt")]
  fit <- preProcess(x, c("BoxCox", "center"))
  expected <- predict(fit, x)
  expect_equal(predict(fit, rev(x)), rev(expected))
  expect_equal(predict(fit, as.matrix(rev(x))), as.matrix(rev(expected)))
  expect_equal(unname(predict(fit, setNames(x, toupper(names(x))))), unname(expected))
  expect_equal(unname(predict(fit, unname(as.matrix(x)))), unname(as.matrix(expected)))
  expect_equal(predict(fit, x[0, ]), expected[0, ])
  expect_error(predict(fit, x[-2]), "`mpg`")
  expect_error(predict(fit, transform(x, wt = "heavy")), "`wt` must be numeric")
})

test_that("rows without values are imputed", {
  blank <- data.frame(Girth = NA, Height = NA, Volume = NA)
  expect_equal(unlist(predict(preProcess(trees, "knnImpute"), blank)), colMeans(scale(trees)))
  expect_equal(unlist(predict(preProcess(trees, "medianImpute"), blank)), sapply(trees, median))
})

test_that("unusable input is refused by its cause", {
  spiked <- data.frame(fine = 1:3, spike = c(1, 2, Inf))
  for (step in c("center", "range", "BoxCox", "YeoJohnson", "expoTrans", "pca", "corr")) {
    expect_error(preProcess(spiked, step), "`spike` has infinite")
  }
  expect_error(preProcess(cbind(twin = 1:3, twin = 4:6)), "`twin`")
  expect_error(preProcess(trees, "centre"), "`centre`")
  expect_error(preProcess(trees, c("range", "center")), "cannot be combined")
  expect_error(preProcess(trees, c("knnImpute", "medianImpute")), "single imputation")
  expect_error(preProcess(trees, "pca", thresh = 95), "`thresh`")
  expect_error(preProcess(trees, "range", rangeBounds = 1:0), "`rangeBounds`")
  expect_error(preProcess(trees[0, ]), "0 rows")
  expect_error(preProcess(1:3), "data frame or a matrix")
  expect_error(preProcess(cbind(trees, gap = NA_real_), "knnImpute") |> suppressWarnings(), "`gap`")
})

test_that("degenerate tables give a result or a plain error for every step", {
  tables <- list(
    trees[1, ], trees[1], trees * 0, trees * NA, trees * 1e300, trees * 1e-300, iris[5],
    as.matrix(iris), data.frame(a = c(NaN, 1, 2), b = c(1, NA, 2))
  )
  steps <- setdiff(names(step_labels), c("ica", "bagImpute"))
  for (x in tables) {
    for (step in steps) {
      result <- tryCatch(quietly(predict(preProcess(x, step), x)), caretrs_error = function(e) x)
      expect_identical(nrow(result), nrow(x))
    }
  }
})

test_that("results do not depend on the threads", {
  set.seed(1)
  x <- matrix(rexp(3000 * 40), 3000)
  run <- function(threads) {
    withr::local_options(caretrs.threads = threads)
    predict(preProcess(x, c("nzv", "YeoJohnson", "pca")), x)
  }
  expect_identical(run(1), run(2))
})
