# A numeric, a logical, an unordered and an ordered predictor, with one outcome of each kind.
tree_data <- function(rows = 240L) {
  set.seed(42)
  x <- data.frame(
    a = rnorm(rows), b = runif(rows), noise = rnorm(rows), flag = runif(rows) > 0.5,
    group = factor(sample(letters[1:5], rows, TRUE)),
    grade = ordered(sample(4L, rows, TRUE), labels = c("low", "fair", "good", "top"))
  )
  signal <- 2 * x$a + 2 * (x$group %in% c("b", "d")) + as.integer(x$grade) / 2 + rnorm(rows) / 2
  classes <- function(labels) cut(rank(signal), length(labels), labels)
  y <- list(number = signal, two = classes(c("no", "yes")), three = classes(LETTERS[1:3]))
  list(x = x, y = y)
}

# The final model of one candidate.
single_fit <- function(x, y, method, grid, ..., classProbs = FALSE, seed = 1) {
  set.seed(seed)
  control <- once(classProbs = classProbs)
  fit <- train(x, y, method = method, tuneGrid = grid, trControl = control, ...)
  expect_identical(fit$engine, if (is.null(getOption("caretrs.engine"))) "native" else "r")
  fit$finalModel
}

forest_fit <- function(x, y, ntree = 51, mtry = 2, ...) {
  single_fit(x, y, "rf", data.frame(mtry = mtry), ntree = ntree, ...)
}

ranger_fit <- function(x, y, rule = NULL, size = 3, num.trees = 51, ...) {
  rule <- rule %||% if (is.factor(y)) "gini" else "variance"
  grid <- data.frame(mtry = 3, splitrule = rule, min.node.size = size)
  single_fit(x, y, "ranger", grid, num.trees = num.trees, ...)
}

boosted_fit <- function(x, y, n.trees = 30, depth = 3, ...) {
  grid <- data.frame(n.trees, interaction.depth = depth, shrinkage = 0.1, n.minobsinnode = 5)
  single_fit(x, y, "gbm", grid, verbose = FALSE, ...)
}

# Without our class, the reference package's own methods take the object.
as_reference <- function(fit) {
  class(fit) <- class(fit)[-1L]
  fit
}
