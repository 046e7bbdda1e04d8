spam_predictors <- function() package_data("spam", "kernlab")[-58]
skewed <- function(n, p) exp(simulated(n, p)[seq_len(p)] / 2)

job(
  "nearZeroVar, 20,000 x 20", c(caret = 10),
  function() round(skewed(20000, 20), 3),
  function(p, x) p$nearZeroVar(x, saveMetrics = TRUE)
)
job("nearZeroVar, iris", c(caret = 10), function() iris, function(p, x) p$nearZeroVar(x))

# Estimates the steps and applies them.
steps_job <- function(method, label, goal, data) {
  job(
    sprintf("preProcess %s, %s", paste(method, collapse = " "), label), c(caret = goal), data,
    function(p, x) predict(p$preProcess(x, method), x)
  )
}

for (size in list(c(150, 4), c(20000, 20))) {
  local({
    label <- paste(format(size, big.mark = ",", trim = TRUE), collapse = " x ")
    data <- do.call(function(n, p) function() skewed(n, p), as.list(size))
    steps_job(c("center", "scale"), label, 10, data)
    steps_job("YeoJohnson", label, 5, data)
    steps_job("BoxCox", label, 10, data)
  })
}
steps_job("pca", "spam", 10, spam_predictors)
steps_job(c("nzv", "corr", "range"), "spam", 10, spam_predictors)

with_gaps <- function() {
  x <- skewed(2000, 10)
  x[matrix(runif(20000) < 0.03, 2000)] <- NA
  x
}
steps_job("knnImpute", "2,000 x 10", 10, with_gaps)
steps_job("medianImpute", "2,000 x 10", 10, with_gaps)

for (columns in c(60, 500)) {
  job(
    sprintf("findCorrelation, %d columns", columns), c(caret = 10),
    do.call(function(p) function() cor(skewed(50, p)), list(columns)),
    function(p, r) p$findCorrelation(r, 0.5)
  )
}

job(
  "dummyVars, full rank, Cars93", c(caret = 1),
  function() MASS::Cars93[3:15],
  function(p, x) predict(p$dummyVars(Price ~ ., x, fullRank = TRUE), x)
)
job(
  "upSample, spam", c(caret = 10),
  function() package_data("spam", "kernlab"),
  function(p, spam) p$upSample(spam[-58], spam$type)
)

resampled_job <- function(method, steps, label, goal, data, agree = same_numbers) {
  job(
    sprintf("%s with %s per resample, %s", method, paste(steps, collapse = " "), label),
    c(caret = goal), data,
    function(p, data) {
      control <- p$trainControl("cv", 10)
      p$train(y ~ ., data, method = method, preProcess = steps, trControl = control)$results
    },
    agree
  )
}

# Tied votes fall at random.
same_but_for_ties <- function(ours, theirs) max(abs(ours$Accuracy - theirs$Accuracy)) < 0.02

resampled_job("glm", "pca", "150 x 4", 10, function() simulated(150, 4, 2))
resampled_job("glm", "pca", "spam", 10, spam)
standardise <- c("center", "scale")
resampled_job("knn", standardise, "150 x 4", 20, function() simulated(150, 4, 2), same_but_for_ties)
resampled_job("knn", standardise, "5,000 x 10", 20, function() simulated(5000, 10, 2))
resampled_job("knn", standardise, "spam", 20, spam, same_but_for_ties)
