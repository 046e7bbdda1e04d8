# The result of caret's function `name`.
from_caret <- function(name, ...) {
  arguments <- list(...)
  quietly(in_caret(do.call(name, arguments)))
}

# A factor with a letter for each row. A letter that is not a level is missing.
spelled <- function(text, levels = c("a", "b")) factor(strsplit(text, "")[[1L]], levels)

# `obs`, `pred` and a column of probabilities for each class. Every class is got right once.
scored_rows <- function(n, classes, digits = 8L) {
  levels <- letters[seq_len(classes)]
  obs <- c(seq_len(classes), sample(classes, n - classes, replace = TRUE))
  odds <- matrix(rexp(n * classes), n, dimnames = list(NULL, levels))
  odds[cbind(seq_len(n), obs)] <- odds[cbind(seq_len(n), obs)] + 1
  pred <- replace(max.col(odds), seq_len(classes), seq_len(classes))
  prob <- round(proportions(odds, 1L), digits)
  data.frame(obs = factor(levels[obs], levels), pred = factor(levels[pred], levels), prob)
}

# A two-class fit that saved its probabilities. They are multiples of 1 / k, so many are tied.
saved_fit <- function(control = trainControl("cv", 3), k = c(5, 3), fitter = train) {
  control[c("classProbs", "savePredictions")] <- list(TRUE, "all")
  set.seed(4)
  x <- two_irises[1:2] + rnorm(200, sd = 0.01)
  fitter(x, two_irises$Species, method = "knn", tuneGrid = data.frame(k), trControl = control)
}
