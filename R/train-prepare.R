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

# One resample for the native engine: a pool of `data`, and the `train` and `test` rows in it.
prepare_pool <- function(job, train_rows, test_rows) {
  if (is.null(job$control$sampling)) {
    # Transforming each row once also lets learners treat a bootstrap's repeats as weights.
    pool <- job$data
    fitted_on <- take_data(pool, train_rows)
    steps <- preprocess_fit(fitted_on$x, fitted_on$y, job$preProcess, job$control$preProcOptions)
    pool$x <- preprocess_apply(steps, pool$x)
    return(list(data = pool, train = train_rows, test = test_rows))
  }
  fold <- prepare_fold(job, train_rows, test_rows)
  size <- length(fold$train$y)
  pool <- fold$train
  pool$x <- rbind(pool$x, fold$test$x)
  for (field in c("y", "weights", "offset")) pool[[field]] <- c(pool[[field]], fold$test[[field]])
  list(data = pool, train = seq_len(size), test = size + seq_along(test_rows))
}
