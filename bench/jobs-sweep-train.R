# Each method is tuned over ten folds, printed, and used to predict the training rows.

outcome_of <- function(fit, predicted, truth) {
  printed(fit)
  error <- if (is.factor(truth)) mean(predicted == truth) else sqrt(mean((predicted - truth)^2))
  # Chance picks a forest's winner among close candidates, and with it the fit to its own rows.
  c(fit$results[rownames(fit$bestTune), fit$metric], if (!fit$method %in% c("rf", "ranger")) error)
}

by_formula <- function(method, ...) {
  function(p, d) {
    fit <- p$train(outcome ~ ., d$mixed, method = method, ..., trControl = p$trainControl("cv", 10))
    outcome_of(fit, predict(fit, d$mixed), d$y)
  }
}

by_table <- function(method, outcome, ...) {
  function(p, d) {
    fit <- p$train(d$x, d[[outcome]], method = method, ..., trControl = p$trainControl("cv", 10))
    outcome_of(fit, predict(fit, d$x), d[[outcome]])
  }
}

# The same in mlr3, for methods without a grid. Its folds are its own.
with_mlr3 <- function(learner) {
  function(d) {
    task <- mlr3::as_task_classif(cbind(d$x, outcome = d$y), target = "outcome")
    learner <- mlr3::lrn(learner)
    runs <- mlr3::resample(task, learner, mlr3::rsmp("cv", folds = 10))
    accuracy <- mlr3::msr("classif.acc")
    c(runs$aggregate(accuracy), learner$train(task)$predict(task)$score(accuracy))
  }
}

load_mlr3 <- function(p, d) {
  loadNamespace("mlr3learners")
  lgr::get_logger("mlr3")$set_threshold("warn")
}

train_case <- function(name, run, ...) {
  sweep(paste("train", name, sep = ", "), run, ..., caret = resampling_goals(1))
}

# `outcome` is the one for x and y. Ensembles and tied votes agree only statistically.
native_cases <- function(method, outcome, tolerance, ...) {
  label <- paste0(method, c(", formula", ", x and y"))
  train_case(label[1], by_formula(method, ...), tolerance = tolerance)
  train_case(label[2], by_table(method, outcome, ...), tolerance = tolerance)
}

native_cases("glm", "amount", 1e-6)
native_cases("lda", "tier", 1e-6)
native_cases("naive_bayes", "tier", 1e-6)
native_cases("rpart", "amount", 1e-6)
native_cases("rpart2", "tier", 1e-6)
native_cases("knn", "amount", 0.1, preProcess = c("center", "scale"))
native_cases("glmnet", "amount", 1e-6)
native_cases("rf", "amount", 0.15, ntree = 20, tuneLength = 2)
native_cases("ranger", "amount", 0.15, num.trees = 20, tuneLength = 2)
native_cases("gbm", "amount", 0.15, verbose = FALSE)
train_case("lm, x and y", by_table("lm", "amount"))
train_case("qda, x and y", by_table("qda", "tier"))

svm_sizes <- c(100, 300, 3000)
for (method in c("svmLinear", "svmRadial", "svmPoly")) {
  runs <- list(
    formula = do.call(by_formula, list(method, tuneLength = 2)),
    `x and y` = do.call(by_table, list(method, "amount", tuneLength = 1))
  )
  for (interface in names(runs)) {
    train_case(toString(c(method, interface)), runs[[interface]], tolerance = 0.02, sizes = svm_sizes)
  }
}

for (method in c("glm", "lda")) {
  sweep_new(
    paste0("train, ", method, ", beside mlr3"), do.call(by_table, list(method, "y")),
    mlr3 = do.call(with_mlr3, list(c(glm = "classif.log_reg", lda = "classif.lda")[[method]])),
    prepare = load_mlr3, tolerance = 0.15
  )
}

# Methods that their own packages fit.
package_case <- function(method, outcome, ...) {
  sweep(
    paste0("train, ", method, ", x and y"), by_table(method, outcome, tuneLength = 1, ...),
    prepare = function(p, d) lapply(p$getModelInfo(method, FALSE)[[1]]$library, loadNamespace),
    sizes = c(100, 200, 2000)
  )
}
package_case("avNNet", "y", repeats = 2, trace = FALSE)
package_case("C5.0", "tier")
package_case("earth", "amount")
package_case("LogitBoost", "y")
package_case("mda", "y")
package_case("multinom", "tier", trace = FALSE)
package_case("nnet", "y", trace = FALSE)
package_case("pcr", "amount")
package_case("pls", "amount")
package_case("treebag", "y")

scheme_case <- function(label, ...) {
  train_case(paste("glm", label, sep = ", "), function(p, d) {
    p$train(d$x, d$y, "glm", trControl = p$trainControl(...))$results[[2]]
  })
}
scheme_case("no resampling", "none")
scheme_case("boot632", "boot632")
scheme_case("repeatedcv, predictions kept", "repeatedcv", 5, 3, savePredictions = TRUE, classProbs = TRUE)
scheme_case("down-sampled", "cv", sampling = "down")

sweep_new("train, mlknn", function(p, d) p$train(d$x[1:3], (scale(d$x[4:6]) > 0) + 0, "mlknn"))
sweep_new("nestedTrain, formula", function(p, d) printed(p$nestedTrain(outcome ~ ., d$mixed, "rpart")))
sweep_new("nestedTrain, x and y", function(p, d) predict(p$nestedTrain(d$x, d$y, "lda"), d$x))
sweep("learning_curve_dat", function(p, d) {
  curve <- p$learning_curve_dat(
    d$mixed[c(1:3, ncol(d$mixed))], "outcome", 1:4 / 4, 0.2, FALSE,
    method = "lda", trControl = p$trainControl("cv", 5)
  )
  # caret mixes training rows into its test set.
  curve$Accuracy[curve$Data != "Testing"]
})

sweep("knn3 and predict", function(p, d) predict(p$knn3(d$x, d$y), d$x))
sweep("knn3, formula", function(p, d) predict(p$knn3(outcome ~ ., d$mixed), d$mixed))
sweep("knnreg and predict", function(p, d) predict(p$knnreg(d$x, d$amount), d$x))
sweep("knn3Train", function(p, d) attr(p$knn3Train(d$x, d$x, d$y, 5), "prob"))
sweep("knnregTrain", function(p, d) p$knnregTrain(d$x, d$x, d$amount))
sweep(
  "avNNet and predict", function(p, d) predict(p$avNNet(d$x, d$y, size = 1, trace = FALSE), d$x),
  sizes = c(100, 200, 2000)
)
