# Confusion matrices, summary functions and the ROC area.

# `n` scored rows: `obs`, `pred` and a column of probabilities for each class.
scored <- function(n, classes) {
  levels <- sprintf("class%03d", seq_len(classes))
  obs <- sample(classes, n, replace = TRUE)
  odds <- matrix(rexp(n * classes), n, dimnames = list(NULL, levels))
  odds[cbind(seq_len(n), obs)] <- odds[cbind(seq_len(n), obs)] + 1
  label <- function(codes) factor(codes, seq_len(classes), levels)
  data.frame(obs = label(obs), pred = label(max.col(odds)), odds / rowSums(odds))
}

guessed <- function(n, classes) {
  obs <- factor(sample(classes, n, replace = TRUE))
  wrong <- runif(n) < 0.2
  list(obs = obs, pred = replace(obs, wrong, sample(obs, sum(wrong))))
}

size_text <- function(n) paste(format(n, big.mark = ",", scientific = FALSE), "rows")

confusion_job <- function(n, classes, goal) {
  job(
    sprintf("confusionMatrix, %d classes, %s", classes, size_text(n)), c(caret = goal),
    data = function() guessed(n, classes),
    run = function(p, data) unclass(p$confusionMatrix(data$pred, data$obs))
  )
}
confusion_job(150, 2L, 20)
confusion_job(150, 3L, 20)
confusion_job(5e6, 2L, 30)
confusion_job(5e6, 5L, 30)
confusion_job(30000, 300L, 20)

summary_job <- function(name, n, classes) {
  job(
    sprintf("%s, %s", name, size_text(n)), c(caret = 10),
    data = function() scored(n, classes),
    run = function(p, data) p[[name]](data, levels(data$obs)),
    # caret's precision-recall area is not the average precision.
    agree = function(ours, theirs) {
      same_numbers(ours[names(ours) != "prAUC"], theirs[names(theirs) != "prAUC"])
    }
  )
}
summary_job("twoClassSummary", 200, 2L)
summary_job("twoClassSummary", 2e5, 2L)
summary_job("multiClassSummary", 200, 4L)
summary_job("multiClassSummary", 2e5, 4L)

job(
  "rocAuc, 3,000,000 scores", c(ModelMetrics = 3),
  data = function() {
    truth <- rbinom(3e6, 1L, 0.4)
    list(truth = truth, score = plogis(rnorm(3e6) + truth))
  },
  run = function(p, data) p$rocAuc(data$score, data$truth, positive = 1),
  peers = list(ModelMetrics = function(data) ModelMetrics::auc(data$truth, data$score))
)
