# The goals of the native methods once more, on the sweep's table, with the defaults of train().

unseen_job <- function(method, goal, outcome, ..., tolerance = 1e-6, numbers_only = FALSE) {
  kind <- c(y = "2 classes", tier = "3 classes", amount = "numbers")[[outcome]]
  data <- function() {
    d <- sweep_sample(2500)
    cbind(if (numbers_only) d$x else d$mixed[names(d$mixed) != "outcome"], outcome = d[[outcome]])
  }
  run <- function(p, data) {
    fit <- p$train(outcome ~ ., data, method = method, ...)
    fit$results[[fit$metric]]
  }
  agree <- function(ours, theirs) same_numbers(ours, theirs, tolerance)
  job(toString(c(method, kind, if (numbers_only) "no factors")), c(caret = goal), data, run, agree)
}

unseen_job("glm", 15, "y")
unseen_job("lm", 10, "amount")
unseen_job("lda", 10, "tier")
unseen_job("qda", 10, "tier", numbers_only = TRUE)
unseen_job("naive_bayes", 10, "y")
unseen_job("knn", 20, "y", preProcess = c("center", "scale"), tolerance = 0.002)
unseen_job("glmnet", 10, "y")
unseen_job("glmnet", 10, "tier")
unseen_job("glmnet", 10, "amount")
unseen_job("svmLinear", 10, "y", tolerance = 0.002)
unseen_job("svmRadial", 10, "amount", tuneLength = 1, tolerance = 0.002)
unseen_job("rpart", 10, "y")
unseen_job("rpart", 10, "amount")
unseen_job("rf", 15, "y", ntree = 30, tolerance = 0.02)
unseen_job("gbm", 20, "y", verbose = FALSE, tolerance = 0.02)
