# The cases of a JSON file in fixtures/, by name. Vectors and matrices are simplified.
comparison_cases <- function(file, kind = NULL) {
  cases <- read_fixture(paste0(file, ".json"), simplifyVector = TRUE, simplifyDataFrame = FALSE)$cases
  cases <- Filter(function(case) is.null(kind) || case$kind == kind, cases)
  setNames(cases, vapply(cases, `[[`, "", "name"))
}

# Each value to a relative `tolerance`, however small. Where the reference has no value, because it
# divides 0 by 0, ours must be `undefined`.
expect_digits <- function(actual, expected, undefined = NULL, tolerance = 1e-8) {
  expected <- as.numeric(if (all(is.na(expected))) undefined else expected)
  actual <- as.numeric(actual)
  expect_length(actual, length(expected))
  slack <- ifelse(expected == 0, 1e-14, tolerance * abs(expected))
  close <- actual == expected | (is.finite(expected) & abs(actual - expected) <= slack)
  expect_true(all(close), label = paste(toString(actual), "against", toString(expected)))
}

cars_fit <- function(formula, control = trainControl("cv", 5), seed = 1, fitter = train, ...) {
  set.seed(seed)
  fitter(formula, mtcars, method = "lm", trControl = control, ...)
}

two_species <- function() droplevels(iris[51:150, ])

flower_fit <- function(formula, method = "cv", seed = 1, save = "final", probabilities = TRUE) {
  set.seed(seed)
  control <- trainControl(method, 5, savePredictions = save, classProbs = probabilities)
  train(formula, two_species(), method = "glm", trControl = control)
}
