test_that("distances and p-values are those of ks.test() and chisq.test()", {
  set.seed(1)
  for (n in c(30, 400)) {
    draw <- function(shift) {
      data.frame(x = round(rnorm(n, shift), 1), g = sample(letters[1:3], n, TRUE, 1:3 + shift))
    }
    a <- draw(0)
    b <- draw(0.3)[-(1:5), ]
    result <- compareSplits(a, b)
    ks <- suppressWarnings(ks.test(a$x, b$x))
    counts <- rbind(table(a$g), table(b$g))
    expect_equal(result$distance, c(ks$statistic[[1]], sum(abs(diff(proportions(counts, 1)))) / 2))
    expect_equal(result$p.value, c(ks$p.value, suppressWarnings(chisq.test(counts))$p.value))
  }
})

test_that("columns match by name, whatever their storage", {
  other <- rev(transform(iris, Species = as.character(Species)))
  result <- compareSplits(iris, setNames(other, toupper(names(other))))
  expect_identical(result$column, names(iris))
  expect_equal(result$distance, rep(0, 5))
  expect_equal(result$p.adjusted, rep(1, 5))
  expect_warning(compareSplits(iris, iris[1:4]), "Species")
})

test_that("dates, missing values and new categories are reported, printed and drawn", {
  a <- data.frame(day = as.Date("2020-01-01") + 1:20, g = "u", gap = NA, x = c(Inf, NA))
  b <- data.frame(day = as.Date("2021-01-01") + 1:20, g = c("u", "v"), gap = 1, x = Inf)
  result <- compareSplits(a, b)
  expect_equal(result$distance, c(1, 0.5, NA, 0))
  expect_equal(result$missingA, c(0, 0, 1, 0.5))
  expect_equal(result$unseen[2], 0.5)
  expect_match(printed(result), "2 of 4", all = FALSE)
  expect_match(printed(result, top = 1), "3 more columns", all = FALSE)
  expect_draws(plot(result))
})

test_that("tables that cannot be compared are refused", {
  expect_error(compareSplits(iris[0, ], iris), "`a` has no rows")
  expect_error(compareSplits(iris, mtcars), "no column names in common")
  expect_error(compareSplits(iris, 1:3), "`b` must be a data frame")
  expect_error(compareSplits(data.frame(x = 1), data.frame(x = "1")), "`x` is numeric in `a`")
})
