test_that("every export answers hostile input with a value or an error that names the cause", {
  skip_on_cran()
  withr::local_seed(1)
  withr::local_pdf(NULL)
  calls <- example_calls()
  calls <- c(calls, borrowed_calls(calls), native_method_calls())
  expect_gt(length(calls), 150)
  for (key in names(calls)) expect_identical(hostile_faults(calls[[key]]), character(), info = key)
})
