
test_that("one class is refused, and stray arguments reach nothing inside", {
  expect_error(sensitivity(factor(c("a", "a")), factor(c("a", "a"))), "two class levels")
  labels <- factor(c("a", "b", "a"))
  for (stray in c("cl", "classes", "stat", "counts", "options")) {
    for (data in list(list(labels, labels), list(table(labels, labels)))) {
      arguments <- c(data, setNames(list(1), stray))
      expect_warning(expect_identical(do.call(sensitivity, arguments), 1), stray)
    }
  }
})
