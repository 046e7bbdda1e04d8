test_that("a loop and its submodels hold every candidate once", {
  set.seed(1)
  for (trial in 1:20) {
    full <- expand.grid(n = sample(9, 3), depth = 1:2, kind = c("a", "b"))
    grid <- full[sample(12, sample(12, 1)), ]
    plan <- submodel_loop(grid, "n")
    covered <- unlist(lapply(seq_along(plan$submodels), function(i) {
      fitted <- plan$loop[i, ]
      expect_true(all(plan$submodels[[i]]$n < fitted$n))
      paste(c(fitted$n, plan$submodels[[i]]$n), fitted$depth, fitted$kind)
    }))
    expect_identical(sort(covered), sort(do.call(paste, grid)))
  }
})

test_that("probabilities get a column for classes that were not trained on", {
  expect_equal(
    class_probabilities(cbind(0.25), c("a", "b", "c"), c("c", "a")),
    data.frame(a = 0.25, b = 0, c = 0.75)
  )
})
