#!/usr/bin/env bash
# Runs each family of bindings under valgrind. It needs caretrs installed, and takes some minutes.
set -euo pipefail

R -d "valgrind --quiet --error-exitcode=1" --no-echo --vanilla <<'R'
# Attaching would load ggplot2, which is slow here.
package <- asNamespace("caretrs")
local(envir = new.env(parent = package), {
  set.seed(1)
  two <- droplevels(iris[51:150, ])
  control <- trainControl("cv", 2, classProbs = TRUE, summaryFunction = twoClassSummary)
  fit <- function(method, ...) {
    fit <- train(Species ~ ., two, method, ..., metric = "ROC", trControl = control, tuneLength = 1)
    predict(fit, two, type = "prob")[[1]]
  }
  scores <- lapply(c("glm", "lda", "qda", "knn", "rpart", "naive_bayes", "glmnet", "svmRadial"), fit)
  fit("rf", ntree = 10, importance = TRUE, proximity = TRUE)
  fit("ranger", num.trees = 10)
  fit("gbm", verbose = FALSE, preProcess = c("YeoJohnson", "knnImpute", "pca", "spatialSign"))
  train(mpg ~ wt, mtcars, method = "lm", trControl = trainControl("LOOCV"))$control$index[[1]][1:3]
  createResample(1:30000, 2)
  createHoldout(two$Species, group = rep(1:20, 5))
  confusionMatrix(two$Species, rev(two$Species))
  rocCurve(scores[[1]], two$Species)
  delongTest(scores[[1]], scores[[2]], two$Species)
  wilcoxonTest(scores[[1]][1:20], scores[[2]][1:20])
  nearZeroVar(mtcars)
  cat("Done.\n")
})
R
