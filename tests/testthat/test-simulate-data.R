test_that("twoClassSim() draws caret's data", {
  expect_same_call("twoClassSim", 500)
  expect_same_call("twoClassSim", 300, -8, 1, noiseVars = 10, corrVars = 3, corrValue = 0.5)
  expect_same_call("twoClassSim", 300, linearVars = 0, mislabel = 0.255)
  expect_same_call("twoClassSim", 300, linearVars = 3, ordinal = TRUE)
})

test_that("the regression systems draw caret's data", {
  for (name in c("SLC14_1", "SLC14_2", "LPH07_1", "LPH07_2")) {
    expect_same_call(name, 40)
    expect_same_call(name, 40, noiseVars = 2, corrVars = 2, corrType = "exch", corrValue = 0.3)
  }
  expect_same_call("LPH07_1", 100, noiseVars = 1, factors = TRUE, class = TRUE)
})

test_that("one row works, and impossible requests are refused", {
  expect_identical(dim(twoClassSim(1, corrVars = 2)), c(1L, 18L))
  expect_error(twoClassSim(0), "`n`")
  expect_error(SLC14_2(1e9), "GB")
  expect_error(SLC14_1(corrVars = 4, corrType = "exch", corrValue = -0.9), "`corrValue`")
})
