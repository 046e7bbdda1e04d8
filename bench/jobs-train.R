spam_training <- function() {
  data <- spam()
  set.seed(1)
  data[caretrs::createDataPartition(data$y, p = 0.75, list = FALSE), ]
}

by_formula <- function(...) function(p, data) p$train(y ~ ., data, ...)$results

job("glm, 25 bootstraps, spam", resampling_goals(20), spam_training, by_formula(method = "glm"))

job("glm, 25 bootstraps, spam, both on 2 workers", c(caret = 10), spam_training, function(p, data) {
  with_two_workers(by_formula(method = "glm")(p, data))
})

job("glm, 25 bootstraps, spam, x and y", c(caret = 20), spam_training, function(p, data) {
  p$train(data[names(data) != "y"], data$y, method = "glm")$results
})

job(
  "glm, 25 bootstraps, 50,000 x 30", c(caret = 20),
  function() simulated(50000, 30, classes = 2), by_formula(method = "glm")
)

job(
  "glm, 25 bootstraps, 2,000 x 20", resampling_goals(15),
  function() simulated(2000, 20, classes = 2), by_formula(method = "glm")
)

job(
  "glm, 25 bootstraps, 150 x 4", c(caret = 10),
  function() simulated(150, 4, classes = 2), by_formula(method = "glm")
)

job(
  "lm, 25 bootstraps, 20,000 x 20", c(caret = 10),
  function() simulated(20000, 20), by_formula(method = "lm")
)

job("lm, LOOCV, 1,000 x 10", resampling_goals(100), function() simulated(1000, 10), function(p, data) {
  p$train(y ~ ., data, method = "lm", trControl = p$trainControl("LOOCV"))$results
})

mean_model <- list(
  label = "Mean", library = NULL, type = "Regression",
  parameters = data.frame(parameter = "parameter", class = "character", label = "parameter"),
  grid = function(x, y, len, search) data.frame(parameter = "none"),
  fit = function(x, y, ...) list(mean = mean(y)),
  predict = function(modelFit, newdata, submodels) modelFit$mean + newdata[, 1],
  prob = NULL, sort = identity
)

job(
  "300 resamples of a trivial R model", c(caret = 5), function() simulated(100, 4),
  function(p, data) {
    p$train(y ~ ., data, method = mean_model, trControl = p$trainControl("boot", 300))$results
  }
)

# Each package predicts from its own fit.
fitted_by_both <- function() {
  data <- simulated(2e5, 20, classes = 2)
  fit <- function(p) {
    p$train(y ~ ., data[1:2000, ], method = "glm", trControl = p$trainControl("none"))
  }
  list(new = data, caret = fit(asNamespace("caret")), caretrs = fit(asNamespace("caretrs")))
}

job("predict, glm, 200,000 x 20", c(caret = 10), fitted_by_both, function(p, data) {
  predict(data[[getNamespaceName(p)]], data$new)
})

# This one takes caret several minutes. The forests differ, so accuracies agree within a point.
job(
  "rf, all defaults, spam", resampling_goals(15), spam_training, by_formula(),
  agree = function(ours, theirs) max(abs(ours$Accuracy - theirs$Accuracy)) < 0.01
)
