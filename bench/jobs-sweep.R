# The functions that compute, at three sizes, on data that no kernel was tuned on: ggplot2's
# diamonds, which has ordered factors, skewed columns and many ties. The goal is to beat caret.

diamonds <- function(rows) {
  data <- as.data.frame(ggplot2::diamonds)[sample(53940, rows), ]
  numbers <- data[c("carat", "depth", "table", "x", "y", "z")]
  classes <- factor(ifelse(data$cut == "Ideal", "ideal", "other"))
  score <- plogis(scale(-data$table)[, 1] + rnorm(rows))
  guess <- factor(ifelse(score > 0.5, "ideal", "other"))
  list(
    table = data, x = numbers, price = log(data$price), y = classes, guess = guess,
    mixed = cbind(data[names(data) != "cut"], ideal = classes),
    scored = data.frame(obs = classes, pred = guess, ideal = score, other = 1 - score)
  )
}

five_folds <- function(p, ...) p$trainControl("cv", 5, ...)

by_formula <- function(method, ...) {
  function(p, d) {
    fit <- p$train(ideal ~ ., d$mixed, method = method, ..., trControl = five_folds(p))
    c(max(fit$results$Accuracy), mean(predict(fit, d$mixed) == d$y))
  }
}

by_table <- function(method, ...) {
  function(p, d) {
    fit <- p$train(d$x, d$price, method = method, ..., trControl = five_folds(p))
    utils::capture.output(print(fit))
    c(min(fit$results$RMSE), p$RMSE(predict(fit, d$x), d$price))
  }
}

stepwise <- function(...) function(p, d) abs(predict(p$preProcess(d$x, c(...)), d$x))

exact <- list(
  `glm, formula` = by_formula("glm"), `lm, x and y` = by_table("lm"),
  `lda, formula` = by_formula("lda"), `rpart, formula` = by_formula("rpart"),
  `naive_bayes, formula` = by_formula("naive_bayes"),
  `knn, x and y` = by_table("knn", preProcess = c("center", "scale")),
  `preProcess, center and scale` = stepwise("center", "scale"),
  `preProcess, pca` = stepwise("pca"),
  dummyVars = function(p, d) predict(p$dummyVars(price ~ ., d$table), d$table),
  nearZeroVar = function(p, d) p$nearZeroVar(d$table, saveMetrics = TRUE),
  findLinearCombos = function(p, d) p$findLinearCombos(as.matrix(cbind(d$x, d$x$x + d$x$y))),
  filterVarImp = function(p, d) p$filterVarImp(d$x, d$y),
  upSample = function(p, d) p$upSample(d$x[1:4], d$y),
  createMultiFolds = function(p, d) p$createMultiFolds(d$price, 5, 3),
  `confusionMatrix and print` = function(p, d) {
    utils::capture.output(print(p$confusionMatrix(d$guess, d$y)))
  },
  postResample = function(p, d) p$postResample(d$x$carat, d$price),
  twoClassSummary = function(p, d) p$twoClassSummary(d$scored, levels(d$y)),
  mnLogLoss = function(p, d) p$mnLogLoss(d$scored, levels(d$y)),
  sensitivity = function(p, d) p$sensitivity(d$guess, d$y),
  lift = function(p, d) p$lift(obs ~ ideal, d$scored)$pct,
  multiClassSummary = function(p, d) p$multiClassSummary(d$scored, levels(d$y))[c(1, 2, 4)],
  `BoxCoxTrans and predict` = function(p, d) predict(p$BoxCoxTrans(d$x$carat), d$x$carat),
  spatialSign = function(p, d) p$spatialSign(d$x),
  class2ind = function(p, d) p$class2ind(d$table$clarity),
  checkConditionalX = function(p, d) length(p$checkConditionalX(d$x, d$y)),
  `knnreg and predict` = function(p, d) predict(p$knnreg(d$x, d$price), d$x),
  twoClassSim = function(p, d) p$twoClassSim(length(d$y)),
  calibration = function(p, d) p$calibration(obs ~ ideal, d$scored)$data$Count
)

# These agree to a solver's tolerance, or statistically.
approximate <- list(
  `glmnet, formula` = by_formula("glmnet"), `gbm, x and y` = by_table("gbm", verbose = FALSE),
  `rf, formula, 50 trees` = by_formula("rf", ntree = 50, tuneLength = 2),
  `svmRadial, formula` = by_formula("svmRadial", tuneLength = 1),
  `preProcess, YeoJohnson` = stepwise("YeoJohnson")
)

for (name in names(c(exact, approximate))) {
  for (rows in c(100, 600, 6000)) {
    local({
      size <- rows
      tolerance <- if (name %in% names(exact)) 1e-6 else 0.1
      job(
        sprintf("%s, %s diamonds", name, format(size, big.mark = ",")), c(caret = 1),
        function() diamonds(size), c(exact, approximate)[[name]],
        agree = function(ours, theirs) same_numbers(ours, theirs, tolerance)
      )
    })
  }
}
