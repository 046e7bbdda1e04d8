# The built-in methods. Each is described by the function `model_<method>()`.
builtin_methods <- c(
  "C5.0", "earth", "gbm", "glm", "glmnet", "J48", "knn", "lda", "lm", "LogitBoost", "mda", "mlknn",
  "multinom", "naive_bayes", "nb", "nnet", "pcr", "pls", "qda", "ranger", "rf", "rpart", "rpart2",
  "svmLinear", "svmPoly", "svmRadial", "treebag", "xgbTree"
)

builtin_model <- function(method) get(paste0("model_", tolower(method)), topenv())()

# The model list for the `method` argument of train(): a name, or a list of the user's own.
resolve_model <- function(method) {
  if (is.list(method)) method else builtin_model(method)
}
