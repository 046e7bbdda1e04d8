# Sampling and pre-processing, learnt from a resample's training rows alone.

prepares_folds <- function(job) !is.null(job$preProcess) || !is.null(job$control$sampling)

# The training `data` as the model gets it, and the fitted `preProcess` steps.
prepare_training <- function(job, data) {
  sampling <- job$control$sampling
  steps <- NULL
  if (isTRUE(sampling$first)) data <- sample_data(data, sampling)
  if (!is.null(job$preProcess)) {
    steps <- preprocess_fit(data$x, data$y, job$preProcess, job$control$preProcOptions)
    data$x <- preprocess_apply(steps, data$x)
  }
  if (isFALSE(sampling$first)) data <- sample_data(data, sampling)
  list(data = data, preProcess = steps)
}

# The `train` and `test` data of one resample.
prepare_fold <- function(job, train_rows, test_rows) {
  prepared <- prepare_training(job, take_data(job$data, train_rows))
  test <- take_data(job$data, test_rows)
  if (!is.null(prepared$preProcess)) test$x <- preprocess_apply(prepared$preProcess, test$x)
  list(train = prepared$data, test = test)
}
