# Neighbours, discriminant analysis, naive Bayes, the elastic net and support vector machines.

spam_data <- function(rows = 4601L) {
  spam <- package_data("spam", "kernlab")
  names(spam)[58L] <- "y"
  spam[sort(sample(nrow(spam), rows)), ]
}

# The mean of each metric for each candidate. `resamples` are bootstraps, unless `scheme` is given.
learner_run <- function(method, resamples = 25L, scheme = "boot", probabilities = FALSE, ...) {
  function(p, data) {
    control <- p$trainControl(scheme, resamples, classProbs = probabilities)
    fit <- p$train(data[names(data) != "y"], data$y, method, trControl = control, ...)
    as.matrix(fit$results[fit$perfNames])
  }
}

within_gap <- function(gap) function(ours, theirs) max(abs(ours - theirs), na.rm = TRUE) < gap

learner_job <- function(name, goal, data, method, ..., agree = same_numbers) {
  job(name, c(caret = goal), data, learner_run(method, ...), agree)
}

two_classes <- function(n, p) function() simulated(n, p, 2L)
three_classes <- function(n, p) function() simulated(n, p, 3L)
numbers <- function(n, p) function() simulated(n, p)
close <- within_gap(2e-3)

standardise <- c("center", "scale")
learner_job("knn, scaled, 3,000 x 20", 20, two_classes(3000, 20), "knn", preProcess = standardise)
learner_job("knn regression, 3,000 x 20", 20, numbers(3000, 20), "knn")
learner_job("lda, spam", 10, spam_data, "lda")
learner_job("qda, 4,000 x 30", 10, three_classes(4000, 30), "qda")
learner_job("lda, leave-one-out, 2,000 x 10", 100, three_classes(2000, 10), "lda", scheme = "LOOCV")
learner_job("qda, leave-one-out, 2,000 x 10", 100, three_classes(2000, 10), "qda", scheme = "LOOCV")
learner_job("naive_bayes, spam", 10, spam_data, "naive_bayes")
learner_job("naive_bayes, 4,000 x 20", 10, three_classes(4000, 20), "naive_bayes")
learner_job("glmnet, numbers, 4,000 x 50", 10, numbers(4000, 50), "glmnet", agree = close)
learner_job("glmnet, 2 classes, 4,000 x 50", 10, two_classes(4000, 50), "glmnet", agree = close)
learner_job("glmnet, 3 classes, 2,000 x 20", 10, three_classes(2000, 20), "glmnet", agree = close)
learner_job("svmLinear, 2,000 x 20", 10, two_classes(2000, 20), "svmLinear", agree = close)
learner_job("svmRadial, 2,000 x 20", 10, two_classes(2000, 20), "svmRadial", agree = close)
