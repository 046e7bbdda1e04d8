orders <- data.frame(
  y = 1:4, f = factor(c("a", "b", "c", NA)), o = ordered(c("l", "m", "h", "h"), c("l", "m", "h")),
  s = c("u", "v", "u", "w"), l = c(TRUE, FALSE, TRUE, NA), n = c(0.5, 1, 2, 3),
  `a b` = factor(c("x y", "z", "z", "z"), c("x y", "unused", "z")), check.names = FALSE
)

test_that("dummyVars() encodes, names and prints as caret does", {
  skip_without_caret()
  formulas <- c(y ~ ., ~ f * n, ~ f:o, ~ n:f + log(n), ~ factor(y) + poly(n, 2), ~ f + o - 1, ~n)
  formulas <- c(formulas, y ~ . - s, ~ s + f + n - s, ~ log(n) + l + `a b`, ~ o + offset(n))
  settings <- list(NULL, list(fullRank = TRUE, sep = "_"), c(levelsOnly = TRUE), list(sep = NULL))
  for (formula in formulas) {
    for (setting in settings) {
      both <- lapply(list(dummyVars, caret::dummyVars), function(learn) {
        fit <- do.call(learn, c(list(formula, orders), setting))
        list(unclass(fit)[c("vars", "facVars", "lvls")], printed(fit), predict(fit, orders))
      })
      expect_equal(both[[1]], both[[2]], info = deparse(formula))
    }
  }
})

test_that("any rows are encoded as they were in training, without the outcome", {
  fit <- dummyVars("y ~ . + poly(n, 2)", orders)
  whole <- predict(fit, orders)
  expect_equal(predict(fit, orders[2, -1]), whole[2, , drop = FALSE])
  expect_equal(predict(fit, rev(droplevels(orders[3:4, ]))), whole[3:4, ])
  expect_equal(predict(fit, orders, na.action = na.omit), whole[1:3, ])
  expect_equal(predict(fit, replace(orders, "f", list(as.character(orders$f)))), whole)
})

test_that("names that run together and single levels are encoded", {
  x <- data.frame(a = factor(c("b1", "c")), ab = factor(1:2), one = factor("k"))
  encoded <- predict(dummyVars(~., x), x)
  expect_identical(colnames(encoded), c("a.b1", "a.c", "ab.1", "ab.2", "one.k"))
  expect_equal(unname(encoded), cbind(diag(2), diag(2), 1))
  expect_identical(colnames(predict(dummyVars(~., x, fullRank = TRUE), x)), c("a.c", "ab.2"))
  expect_error(predict(dummyVars(~ .^2, x, fullRank = TRUE), x), "`one` has too few levels")
})

test_that("new data that do not fit are refused by column", {
  fit <- dummyVars(~ f + n, orders)
  expect_error(predict(fit, data.frame(f = "new", n = 1)), "`f` has the new level `new`")
  expect_error(predict(fit, data.frame(f = "a", n = "1")), "`n` must be numeric")
  expect_error(predict(fit, orders["f"]), "`n`")
  expect_error(dummyVars(~., orders[c(2, 2)], levelsOnly = TRUE), "distinct levels")
})

test_that("class2ind() and contr.ltfr() match caret, and no row is lost", {
  expect_same_call("class2ind", iris$Species)
  expect_same_call("class2ind", warpbreaks$wool, drop2nd = TRUE)
  expect_same_call("contr.ltfr", 3)
  expect_same_call("contr.ltfr", c("a", "b"))
  expect_identical(unname(class2ind(c("a", NA, "b"))[, "a"]), c(1, NA, 0))
})
