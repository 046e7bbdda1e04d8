# What is done with a finished fit. Each package works on its own.

fitted_with <- function(method, ...) {
  function(p, d) {
    control <- p$trainControl("cv", 3, classProbs = TRUE, savePredictions = "all")
    p$train(outcome ~ ., d$mixed, method = method, ..., trControl = control)
  }
}

predict_case <- function(method, ..., tolerance = 1e-6) {
  sweep(
    paste("predict.train", method, sep = ", "),
    function(p, d) predict(d$made, d$mixed, type = "prob")$yes,
    prepare = fitted_with(method, tuneLength = 1, ...), tolerance = tolerance
  )
}
for (method in c("glm", "lda", "naive_bayes", "rpart", "knn", "glmnet")) predict_case(method)
predict_case("svmRadial", tolerance = 0.05)
predict_case("gbm", verbose = FALSE, tolerance = 0.3)
predict_case("rf", ntree = 50, tolerance = 0.3)

fit_case <- function(name, run, method = "rpart") sweep(name, run, prepare = fitted_with(method))

fit_case("predict.train, one row", function(p, d) predict(d$made, d$mixed[1, ]), "glm")
fit_case("print of a fit", function(p, d) printed(d$made))
fit_case("confusionMatrix of a fit", function(p, d) printed(p$confusionMatrix(d$made)))
fit_case("getTrainPerf", function(p, d) p$getTrainPerf(d$made))
fit_case("predictors", function(p, d) p$predictors(d$made))
fit_case("varImp, rpart", function(p, d) p$varImp(d$made, scale = FALSE)$importance)
fit_case("varImp, glm", function(p, d) p$varImp(d$made)$importance, "glm")
fit_case("varImp, lda", function(p, d) p$varImp(d$made)$importance, "lda")
fit_case("thresholder", function(p, d) p$thresholder(d$made, 1:9 / 10)$Sensitivity)
fit_case("best, oneSE and tolerance", function(p, d) {
  scores <- d$made$results
  c(
    p$best(scores, "Kappa", TRUE), p$oneSE(scores, "Kappa", 3, TRUE),
    p$tolerance(scores, "Kappa", 2, TRUE)
  )
})

# In these, caret forgets a formula's dummy columns.
by_table <- function(p, d) list(p$train(d$x, d$y, "rpart", trControl = p$trainControl("cv", 3)))
sweep(
  "update of a fit", function(p, d) update(d$made[[1]], list(cp = 0.02))$finalModel$frame$n,
  prepare = by_table
)
sweep("extractPrediction", function(p, d) p$extractPrediction(d$made)$pred, prepare = by_table)
sweep("extractProb", function(p, d) p$extractProb(d$made)$yes, prepare = by_table)

# Draws a plot, and counts its panels.
panels <- function(plot) {
  withr::with_pdf(NULL, print(plot))
  length(plot$panel.args)
}
fit_case("plot of a fit", function(p, d) panels(plot(d$made)))
sweep("featurePlot", function(p, d) panels(p$featurePlot(d$x, d$y, "box")))
sweep(
  "plotClassProbs", function(p, d) panels(p$plotClassProbs(d$made)),
  prepare = function(p, d) p$extractProb(by_table(p, d))
)
sweep(
  "plotObsVsPred", function(p, d) panels(p$plotObsVsPred(d$made)),
  prepare = function(p, d) p$extractPrediction(list(p$train(d$x, d$amount, "lm")))
)
