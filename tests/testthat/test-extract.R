test_that("predictions and probabilities are laid out as in caret", {
  skip_without_caret()
  skip_if_not_installed("pls")
  run <- function(package, name, x, y, methods) {
    fits <- lapply(methods, function(method) fit_once(x, y, method = method, package = package))
    call_export(package, name, fits, x[c(1, 30), ], y[c(1, 30)], x[5:6, ])
  }
  for (case in list(
    list("extractPrediction", mtcars[-1], mtcars$mpg, c(line = "lm", latent = "pcr")),
    list("extractPrediction", iris[1:4], iris$Species, c("lda", "pls")),
    list("extractProb", iris[1:4], iris$Species, c("lda", "pls"))
  )) {
    expect_equal(do.call(run, c("caretrs", case)), do.call(run, c("caret", case)))
  }
})

test_that("formula fits take the original columns, and keep incomplete rows", {
  fit <- fit_once(mpg ~ log(wt) + factor(am), mtcars, method = "lm")
  test <- data.frame(am = 1, wt = c(2, NA))
  table <- extractPrediction(fit, test)
  plain <- lm(mpg ~ log(wt) + factor(am), mtcars)
  expect_equal(table$pred, unname(c(fitted(plain), predict(plain, test))))
  expect_identical(table$obs, c(mtcars$mpg, NA, NA))
  expect_identical(extractPrediction(list(fit), unkX = test)$dataType, rep("Unknown", 2))
  expect_output(extractPrediction(fit, verbose = TRUE), "lm : 32 training predictions")
})

test_that("bad input is named", {
  line <- fit_once(mpg ~ wt, mtcars, method = "lm")
  classes <- fit_once(mtcars["wt"], factor(mtcars$am), method = "glm")
  expect_error(extractPrediction(list()), "`models`")
  expect_error(extractPrediction(list(line, 1)), "`models`")
  expect_error(extractPrediction(list(line, classes)), "same classes")
  expect_error(extractPrediction(line, mtcars, 1:3), "`testY` has 3 values for 32 rows")
  expect_error(extractPrediction(line, unkOnly = TRUE), "`unkX`")
  expect_error(extractProb(line), "need a classifier")
})

test_that("predictions plot against the truth", {
  line <- fit_once(mpg ~ wt, mtcars, method = "lm")
  table <- extractPrediction(line, mtcars[1:4, ], mtcars$mpg[1:4], mtcars[1:2, ])
  plot <- expect_draws(plotObsVsPred(table))
  expect_identical(dimnames(plot)$dataType, c("Test", "Training"))
  expect_equal(plot$panel.args[[2]][c("x", "y")], list(x = table$pred[1:32], y = mtcars$mpg))
  expect_identical(plot$x.limits, plot$y.limits)
  expect_error(plotObsVsPred(table[-1]), "`obs`")
  expect_error(plotObsVsPred(table[37:38, ]), "no rows")

  table <- extractProb(fit_once(mtcars["wt"], factor(mtcars$am), method = "glm"))
  expect_equal(expect_draws(plotObsVsPred(table))$panel.args[[1]]$x, 29 / 32)
  plot <- expect_draws(plotClassProbs(table))
  expect_equal(plot$panel.args[[2]]$x, table[["0"]][mtcars$am == 1])
  expect_draws(plotClassProbs(table, "densityplot", useObjects = TRUE))
  expect_error(plotClassProbs(table[-1]), "`0`")
})
