#' Tune, validate and fit a model
#'
#' `train()` scores each candidate of a tuning grid on resamples of the data, picks the best, and
#' fits it to all rows. From the same seed it draws caret's resamples and, except for forests and
#' boosting, which have random streams of their own, it gives caret's numbers.
#'
#' The most used methods are resampled in Rust, on all cores. Any argument in `...` that the native
#' code would not honour sends the fits through the method's R package instead; `$engine` says which
#' ran. A registered foreach back end takes the resamples in either case, with identical results.
#'
#' @section Differences from caret:
#' `vignette("migration")` lists them all. The main ones: `offset()` and `- 1` in a formula reach
#' lm and glm, asking for imputation lets missing values in, a logical outcome is two classes, a
#' metric named like a loss is minimised, a misspelt argument gets a warning, and failed fits are
#' counted in the printed report.
#'
#' @param x A data frame or matrix of predictors, or a formula.
#' @param y The outcome: numbers for regression; a factor, text or logical values for
#'   classification; a 0/1 matrix for multi-label classification.
#' @param form A formula. Factors among its predictors become dummy columns.
#' @param data A data frame with the variables of `form`.
#' @param method A name from [modelLookup()], or a custom model list in caret's format.
#' @param preProcess Steps of [preProcess()], refitted inside every resample.
#' @param ... Arguments for the model's fitting function.
#' @param weights Case weights for fitting. Held-out metrics stay unweighted.
#' @param metric The metric that picks the winner. The default is Accuracy or RMSE.
#' @param maximize Whether a larger `metric` is better. By default it is, unless its name is that
#'   of a loss.
#' @param trControl How to resample and score: see [trainControl()].
#' @param tuneGrid A data frame with a column per tuning parameter and a row per candidate.
#' @param tuneLength Without `tuneGrid`, the number of values per parameter, or of random draws.
#' @param subset The rows of `data` to use.
#' @param na.action What to do with incomplete rows. By default they are an error, unless
#'   `preProcess` imputes.
#' @param contrasts Contrasts for factors, as for [model.matrix()].
#' @return A list of class `train` with caret's fields, among them:
#' * `results`: each candidate's mean metrics and their standard deviations.
#' * `bestTune`, `finalModel`: the winner, and its fit to all rows.
#' * `resample`, `pred`: metrics by resample, and held-out predictions where they were saved.
#' * `control`: `trControl`, with the rows (`index`, `indexOut`) and `seeds` that were used.
#' * `engine`: `"native"` or `"r"`.
#' * `failures`: a row for each fit that failed, with its cause.
#' @seealso [predict.train()], [print.caretrs_train()], [update.caretrs_train()]
#' @examples
#' set.seed(1)
#' fit <- train(mpg ~ wt + hp, mtcars, method = "lm", trControl = trainControl("cv", 5))
#' fit
#' predict(fit, head(mtcars))
#' @export
train <- function(x, ...) UseMethod("train")

#' @rdname train
#' @export
train.default <- function(x, y, method = "rf", preProcess = NULL, ..., weights = NULL,
                          metric = NULL, maximize = NULL, trControl = trainControl(),
                          tuneGrid = NULL, tuneLength = NULL) {
  if (inherits(x, "recipe")) {
    abort(paste(
      "caretrs does not train on recipes. Use a formula with `preProcess`, which is refitted in",
      "every resample, or keep `caret::train()` for this model."
    ))
  }
  if (missing(y)) abort("`y` is missing: give the outcome, or a formula as the first argument.")
  seed <- draw_split_seed()
  force(y)
  settings <- train_settings(
    method = method, preProcess = preProcess, ..., metric = metric, maximize = maximize,
    trControl = trControl, tuneGrid = tuneGrid, tuneLength = tuneLength
  )
  run_training(table_data(x, y, weights, settings), settings, match.call(), seed)
}

#' @rdname train
#' @export
train.formula <- function(form, data = NULL, ..., weights = NULL, subset = NULL,
                          na.action = na.fail, contrasts = NULL) {
  given <- formula_arguments(environment(), parent.frame())
  seed <- draw_split_seed()
  settings <- train_settings(...)
  training <- formula_method_data(settings, environment(), given = given)
  run_training(training, settings, match.call(), seed)
}

# As in caret, this comes before the settings are evaluated: `index = createFolds(y)` draws too.
draw_split_seed <- function() sample.int(.Machine$integer.max, 1L)

# The pipeline: plan, resample (prepare, engine, score), aggregate, select, final fit.
# The order of the random draws in it is caret's.
run_training <- function(data, settings, call, seed = draw_split_seed()) {
  started <- proc.time()
  local_threads(settings$control$threads)
  job <- new_job(data, settings)
  plan <- plan_resamples(data, job$control, seed)
  candidates <- plan_candidates(job, settings$tuneGrid, settings$tuneLength)
  if (is.list(job$control$seeds)) {
    # Otherwise a loop around train() would get the same "random" numbers on every pass.
    callers_seed <- current_seed()
    on.exit(restore_seed(callers_seed), add = TRUE)
  }
  plan$seeds <- plan_seeds(job$control, plan, candidates)
  job$metrics <- probe_metrics(job)

  tuned <- tune(job, plan, candidates, settings)
  if (is.list(plan$seeds)) set.seed(plan$seeds[[length(plan$seeds)]][1L])
  final <- fit_final(job, tuned$bestTune)
  new_train(job, plan, tuned, final, call, started)
}

# All that a worker needs to fit and predict.
new_job <- function(data, settings) {
  model <- suit_model(settings$model, settings$method, data)
  control <- suit_control(settings$control, model, settings$method, data)
  list(
    data = data[c("x", "y", "weights", "offset", "type", "levels")], source = data$source,
    model = model, method = settings$method, dots = settings$dots,
    preProcess = settings$preProcess, control = control, engine = getOption("caretrs.engine")
  )
}
