test_that("knn3 prints, votes and breaks ties as caret does, and leaves the same stream", {
  run <- quote({
    fit <- knn3(Species ~ Sepal.Length + Sepal.Width, iris, subset = Sepal.Width > 2.2, k = 4)
    set.seed(1)
    list(printed(fit), predict(fit, iris), predict(fit, iris, type = "class"), runif(1))
  })
  skip_without_caret()
  expect_equal(eval(run), in_package("caret", run))
})

test_that("knnreg matches caret where near ties make the order of rows matter", {
  skip_without_caret()
  set.seed(1)
  x <- matrix(1 + sample(0:40, 300, TRUE) * 1e-6) * sample(c(-1, 1), 300, TRUE)
  y <- rnorm(300)
  for (k in c(1, 2, 5)) {
    for (rows in list(1:300, 1:25, which(!duplicated(abs(x))))) {
      run <- quote(knnregTrain(x[rows, , drop = FALSE], matrix(c(0, 1e-7, -3)), y[rows], k))
      expect_equal(eval(run), in_package("caret", run))
    }
  }
  run <- quote(printed(knnreg(mpg ~ wt + factor(cyl), mtcars)))
  expect_identical(eval(run), in_package("caret", run))
})

test_that("knn3Train abstains as caret does", {
  skip_without_caret()
  run <- quote(knn3Train(iris[1:4], iris[c(3, 71, 84, 134), 1:4], iris$Species, k = 9, l = 8))
  expect_equal(eval(run), in_package("caret", run))
})

test_that("the search is exact far from zero and among near duplicates", {
  set.seed(1)
  x <- matrix(1e9 + rnorm(600), 200)
  x <- rbind(x, x + 1e-6)
  expect_equal(knnregTrain(x, x, seq_len(400), k = 1), seq_len(400))
})

test_that("any number of rows may tie, and `use.all = FALSE` takes exactly k", {
  x <- data.frame(a = rep(0:1, 1100))
  expect_equal(as.integer(predict(knn3(x, c("u", "v")[x$a + 1]), 0:1, type = "class")), 1:2)
  set.seed(1)
  means <- knnregTrain(x, rep(0, 50), rep(c(0, 0, 1, 1), 550), k = 2, use.all = FALSE)
  expect_setequal(means, c(0, 0.5, 1))
})

test_that("new data is matched by name, encoded, and keeps its incomplete rows", {
  fit <- knnreg(iris[2:5], iris$Sepal.Length)
  new <- iris[c(1, 60, 120), ]
  expected <- predict(knnreg(Sepal.Length ~ ., iris), new)
  expect_equal(predict(fit, new[5:1]), expected)
  new$Petal.Width[2L] <- NA
  expect_equal(predict(fit, new), replace(expected, 2L, NA))
  classes <- knn3(iris[1:4], iris$Species)
  expect_identical(is.na(predict(classes, new, type = "class")), c(FALSE, TRUE, FALSE))
  expect_identical(dim(predict(classes, new[0L, ])), c(0L, 3L))
  expect_error(predict(fit, new[-3L]), "Petal.Length")
})

test_that("unusable input is named", {
  expect_error(knn3(iris[1:4], iris$Species, k = 0), "`k`")
  expect_error(knn3(iris[1:4], iris$Species[1:3]), "150 rows")
  expect_warning(knn3(iris[1:4], iris$Species, kk = 3), "`kk`")
  expect_error(knnreg(iris[1:4], iris$Species), "numeric")
  expect_error(knnreg(data.frame(a = c(1, Inf)), 1:2), "`a`")
  expect_error(predict(knnreg(data.frame(a = c(0, 1e200)), 1:2, 1), -1e200), "too large")
  expect_warning(expect_equal(predict(knnreg(1:3, c(1, 2, 6), k = 9), 1), 3), "only 3")
})
