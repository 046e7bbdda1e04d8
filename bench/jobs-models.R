# Methods that run through their R package: the goal is only never to be slower than caret.

model_job <- function(method, classes, ..., rows = 300L, columns = 10L, folds = 5L) {
  arguments <- list(..., method = method)
  run <- function(p, data) {
    control <- p$trainControl("cv", folds)
    do.call(p$train, c(list(y ~ ., data, trControl = control), arguments))$results
  }
  data <- function() {
    data <- simulated(rows, columns, classes)
    # Whoever ran first would otherwise pay for loading the package, and for warming up Java.
    measure(list(function() run(asNamespace("caret"), data)))
    data
  }
  job(sprintf("train %s, %d x %d, %d-fold", method, rows, columns, folds), c(caret = 1), data, run)
}

model_job("avNNet", 2L, tuneLength = 2, repeats = 2, trace = FALSE)
model_job("C5.0", 3L, tuneLength = 2)
model_job("earth", 0L)
model_job("LogitBoost", 2L)
model_job("mda", 3L)
model_job("multinom", 3L, trace = FALSE)
model_job("nnet", 2L, trace = FALSE)
model_job("pcr", 0L, tuneLength = 10, columns = 200L)
model_job("pls", 3L, tuneLength = 10, columns = 200L)
model_job("treebag", 2L)
if (is_installed("klaR")) model_job("nb", 3L)
if (is_installed("RWeka")) model_job("J48", 3L)

job(
  "filterVarImp, 5,000 x 100, 3 classes",
  goals = c(caret = 1),
  data = function() simulated(5000L, 100L, 3L),
  run = function(p, data) p$filterVarImp(data[names(data) != "y"], data$y)
)
