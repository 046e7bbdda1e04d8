# Saves a fit of each native kind, with its predictions, as the fixture of the current format
# version. Run it once, when that version is raised: later releases must load each fixture as it is.
library(caretrs)

flowers <- iris[seq(1, 150, by = 3), ]
two <- droplevels(flowers[flowers$Species != "setosa", ])
labels <- cbind(long = flowers$Sepal.Length > 6, wide = flowers$Sepal.Width > 3) + 0

saved <- function(data, ..., control = trainControl("cv", 2, classProbs = TRUE)) {
  set.seed(1)
  fit <- suppressWarnings(train(..., tuneLength = 1, trControl = control))
  stopifnot(fit$engine == "native")
  type <- if (fit$modelType == "Regression") "raw" else "prob"
  list(fit = fit, data = data, type = type, predictions = predict(fit, data, type = type))
}

fits <- list(
  lm = saved(
    flowers, Sepal.Width ~ Species + log(Petal.Width), flowers, "lm",
    control = trainControl("LOOCV")
  ),
  glm = saved(two, Species ~ ., two, "glm", preProcess = c("YeoJohnson", "pca")),
  mlknn = saved(flowers, flowers[3:4], labels, "mlknn"),
  rf = saved(flowers, Species ~ ., flowers, "rf", ntree = 10),
  ranger = saved(flowers, Species ~ ., flowers, "ranger", num.trees = 10),
  gbm = saved(iris, Species ~ ., iris, "gbm", verbose = FALSE)
)
plain <- c(
  "rpart", "rpart2", "knn", "lda", "qda", "naive_bayes", "glmnet", "svmLinear", "svmRadial",
  "svmPoly"
)
for (method in plain) fits[[method]] <- saved(flowers, Species ~ ., flowers, method)

file <- sprintf("tests/testthat/fixtures/fits-v%d.rds", fits$lm$fit$format_version)
stopifnot(!file.exists(file))
saveRDS(fits, file, compress = "xz")
