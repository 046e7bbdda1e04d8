test_that("each predictor gets a panel against the outcome", {
  for (type in c("strip", "box", "density")) {
    plot <- expect_draws(featurePlot(iris[1:4], iris$Species, type, par.settings = caretTheme()))
    expect_identical(dimnames(plot)[[1]], names(iris)[1:4])
  }
  expect_identical(plot$panel.args[[3]]$x, iris$Petal.Length)
  plot <- expect_draws(featurePlot(mtcars[3:4], mtcars$mpg, labels = c("u", "v"), layout = 2:1))
  expect_identical(plot$panel.args[[2]][1:2], list(x = mtcars$hp, y = mtcars$mpg))
  expect_identical(c(plot$xlab, plot$ylab), c("u", "v"))
})

test_that("boxes are drawn as lattice draws them", {
  drawing <- function(...) {
    file <- withr::local_tempfile()
    withr::with_postscript(file, print(featurePlot(..., plot = "box")))
    readLines(file)
  }
  x <- iris[-(1:20), 1:3]
  x[1:30, 2] <- x[c(40, 90), 3] <- NA
  y <- factor(iris$Species[-(1:20)], c("setosa", "unused", "versicolor", "virginica"))
  styles <- list(
    list(), list(varwidth = TRUE), list(notch = TRUE, coef = 0.5, pch = "|"),
    list(do.out = FALSE, drop.unused.levels = FALSE), list(horizontal = TRUE)
  )
  for (style in styles) {
    theirs <- do.call(drawing, c(list(x, y, panel = lattice::panel.bwplot), style))
    expect_identical(do.call(drawing, c(list(x, y), style)), theirs)
  }
})

test_that("pairs show classes as groups and numbers as a column", {
  for (type in c("pairs", "ellipse")) {
    plot <- expect_draws(featurePlot(iris[1:3], iris$Species, type, auto.key = list(columns = 3)))
    expect_identical(plot$panel.args.common$groups, iris$Species)
  }
  plot <- expect_draws(featurePlot(iris[4:5], iris$Sepal.Length, "pairs"))
  expect_named(plot$panel.args.common$z, c("Petal.Width", "Species", "y"))
})

test_that("outcomes come as people have them", {
  clean <- featurePlot(iris[1:2], iris$Species)$panel.args
  expect_identical(featurePlot(as.matrix(iris[1:2]), paste(iris$Species))$panel.args, clean)
  expect_identical(featurePlot(iris[1:2], iris["Species"])$panel.args, clean)
  expect_identical(expect_draws(featurePlot(mtcars$wt, mtcars$am, "box"))$x.limits, c("0", "1"))
  expect_warning(plot <- featurePlot(mtcars["wt"], mtcars$mpg, "box"), "does not suit")
  expect_identical(plot$panel.args[[1]]$y, mtcars$mpg)
})

test_that("bad input is named", {
  expect_error(featurePlot(iris[1:2], 1:3), "3 values for 150 rows")
  expect_error(featurePlot(iris[0, 1:2], numeric()), "no values")
  expect_error(featurePlot(iris[1:2], iris$Species, "pie"), "`plot`")
})

test_that("the theme tells 36 groups apart", {
  theme <- caretTheme()
  expect_length(unique(paste(theme$superpose.symbol$col, theme$superpose.symbol$pch)), 36L)
  expect_length(unique(paste(theme$superpose.line$col, theme$superpose.line$lty)), 36L)
})
