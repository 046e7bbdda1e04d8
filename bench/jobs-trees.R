# Trees, forests and boosting. The slow peers get fewer trees or resamples than caret's defaults.

as_xy <- function(data, outcome) list(x = data[names(data) != outcome], y = data[[outcome]])

data_sets <- list(
  spam = function() as_xy(package_data("spam", "kernlab"), "type"),
  letters = function() as_xy(package_data("LetterRecognition", "mlbench"), "lettr"),
  Servo = function() as_xy(package_data("Servo", "mlbench"), "Class"),
  BreastCancer = function() as_xy(na.omit(package_data("BreastCancer", "mlbench"))[-1], "Class"),
  Soybean = function() as_xy(droplevels(na.omit(package_data("Soybean", "mlbench"))), "Class"),
  iris = function() as_xy(iris, "Species"),
  `200 x 20` = function() as_xy(simulated(200, 20, 2), "y"),
  `2,000 x 50, numeric outcome` = function() as_xy(simulated(2000, 50), "y"),
  `20,000 x 50` = function() as_xy(simulated(20000, 50, 2), "y"),
  `200,000 x 50` = function() as_xy(simulated(200000, 50, 2), "y")
)

threads <- function() caretrs:::thread_count()

# Ensembles agree as two seeds do.
close_enough <- function(ours, theirs) same_numbers(ours, theirs, tolerance = 0.05)

tuning_job <- function(method, name, goal, resamples, ..., agree = close_enough) {
  job(
    sprintf("train, %s, %s", method, name), c(caret = goal), data_sets[[name]],
    function(p, data) {
      control <- p$trainControl(number = resamples)
      fit <- p$train(data$x, data$y, method = method, trControl = control, ...)
      fit$results[[fit$metric]]
    },
    agree
  )
}

tuning_job("rf", "spam", 15, 3, ntree = 50)
tuning_job("rf", "letters", 15, 2, ntree = 20)
tuning_job("rf", "200 x 20", 15, 10)
tuning_job("rf", "2,000 x 50, numeric outcome", 15, 2, ntree = 25)
tuning_job("ranger", "spam", 4, 2, num.trees = 50, num.threads = threads())
tuning_job("ranger", "200 x 20", 4, 10, num.threads = threads())
tuning_job("gbm", "spam", 20, 3, verbose = FALSE)
tuning_job("gbm", "iris", 20, 25, verbose = FALSE)
tuning_job("gbm", "200 x 20", 20, 25, verbose = FALSE)
with_factors <- c("Servo", "BreastCancer", "Soybean")
for (name in c("spam", "letters", "iris", "2,000 x 50, numeric outcome", with_factors)) {
  tuning_job("rpart", name, 10, 25, agree = same_numbers)
}

# Trees that need surrogates, and trees in which many splits are equally good.
credit <- function() as_xy(package_data("credit_data", "modeldata"), "Status")
rpart_job <- function(label, data, weigh = function(y) NULL, ..., goal = 10) {
  job(paste("train, rpart", label, sep = ", "), c(caret = goal), data, function(p, data) {
    weights <- weigh(data$y)
    p$train(data$x, data$y, method = "rpart", weights = weights, ...)$results$Accuracy
  })
}
rpart_job("credit data with missing values", credit)
class_weights <- function(y) as.numeric(1 / table(y)[y])
rpart_job("spam with class weights", data_sets$spam, class_weights)
rpart_job(
  "spam with class weights and entropy", data_sets$spam, class_weights,
  parms = list(split = "information")
)
rpart_job(
  "spam with random weights and entropy", data_sets$spam, function(y) stats::runif(length(y)),
  parms = list(split = "information"), goal = 1
)
rpart_job("spam with weights of zero", data_sets$spam, function(y) seq_along(y) %% 10)

single_fit <- function(p, data, method, grid, ...) {
  p$train(data$x, data$y, method = method, tuneGrid = grid, trControl = p$trainControl("none"), ...)
}

forest_job <- function(name, trees, rule = "gini") {
  grid <- function(data) {
    data.frame(mtry = floor(sqrt(ncol(data$x))), splitrule = rule, min.node.size = 1)
  }
  job(
    sprintf("one forest, %s, %s", rule, name), c(ranger = 4), data_sets[[name]],
    function(p, data) {
      1 - single_fit(p, data, "ranger", grid(data), num.trees = trees)$finalModel$prediction.error
    },
    close_enough,
    list(ranger = function(data) {
      fit <- ranger::ranger(
        x = data$x, y = data$y, num.trees = trees, splitrule = rule, num.threads = threads()
      )
      1 - fit$prediction.error
    })
  )
}

forest_job("spam", 500)
forest_job("letters", 200)
forest_job("200 x 20", 500)
forest_job("20,000 x 50", 50)
forest_job("20,000 x 50", 50, "extratrees")
forest_job("200,000 x 50", 8)

# caret's default grid: 50 to 150 trees of one to three splits, on half of the rows each.
lightgbm_errors <- function(data) {
  set <- lightgbm::lgb.Dataset(as.matrix(data$x), label = as.integer(data$y) - 1L)
  vapply(2:4, function(leaves) {
    settings <- list(
      objective = "binary", metric = "binary_error", num_leaves = leaves, learning_rate = 0.1,
      min_data_in_leaf = 10, bagging_fraction = 0.5, bagging_freq = 1, num_threads = threads()
    )
    runs <- lightgbm::lgb.cv(settings, set, 150L, nfold = 5L, eval_freq = 50L, verbose = -1L)
    min(unlist(runs$record_evals$valid$binary_error$eval))
  }, 0)
}

for (name in c("spam", "200 x 20", "20,000 x 50")) {
  job(
    sprintf("five folds of gbm, %s", name), c(lightgbm = 2), data_sets[[name]],
    function(p, data) {
      control <- p$trainControl("cv", 5)
      max(p$train(data$x, data$y, method = "gbm", trControl = control)$results$Accuracy)
    },
    close_enough, list(lightgbm = function(data) 1 - min(lightgbm_errors(data)))
  )
}

# The reference package predicts from the same final model.
prediction_job <- function(method, package, grid, reference, ...) {
  job(
    sprintf("predict, %s, 1e6 rows", method), setNames(3, package),
    function() {
      loadNamespace(package)
      data <- as_xy(simulated(2000, 10), "y")
      fit <- single_fit(asNamespace("caretrs"), data, method, grid, ...)
      model <- fit$finalModel
      class(model) <- package
      list(fit = fit, model = model, x = simulated(1e6, 10)[names(data$x)])
    },
    function(p, data) predict(data$fit, data$x),
    peers = setNames(list(function(data) reference(data$model, data$x)), package)
  )
}

prediction_job("rf", "randomForest", data.frame(mtry = 3), predict, ntree = 50)
prediction_job(
  "ranger", "ranger", data.frame(mtry = 3, splitrule = "variance", min.node.size = 5),
  function(model, x) predict(model, x, num.threads = threads())$predictions,
  num.trees = 50
)
prediction_job(
  "gbm", "gbm",
  data.frame(n.trees = 150, interaction.depth = 3, shrinkage = 0.1, n.minobsinnode = 10),
  function(model, x) predict(model, x, 150)
)
prediction_job("rpart", "rpart", data.frame(cp = 0.002), predict)
