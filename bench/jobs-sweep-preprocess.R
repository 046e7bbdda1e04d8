# Estimates the steps and applies them. Components have no sign of their own.
steps_case <- function(method, ..., data = function(p, d) d$x, label = NULL) {
  sweep(
    toString(c("preProcess", method, label)),
    function(p, d) abs(predict(p$preProcess(d$made, method), d$made)[, 1]), ...,
    prepare = data
  )
}

# caret's exponential transformation overflows on large values.
in_own_units <- function(p, d) as.data.frame(scale(d$x[1:3], center = FALSE))
as_matrix <- function(p, d) as.matrix(d$x)
with_gaps <- function(p, d) {
  d$x[matrix(runif(6 * nrow(d$x)) < 0.03, ncol = 6)] <- NA
  d$x
}

steps_case(c("center", "scale"))
steps_case(c("center", "scale"), data = as_matrix, label = "a matrix")
steps_case(c("center", "scale"), data = function(p, d) d$table, label = "with factors")
steps_case("range")
steps_case("BoxCox")
steps_case("YeoJohnson", tolerance = 1e-3)
steps_case("expoTrans", data = in_own_units, tolerance = 1e-3)
steps_case("pca")
steps_case("spatialSign")
steps_case(c("zv", "nzv", "corr"))
steps_case("medianImpute", data = with_gaps)
# Equally near rows can be told apart differently.
steps_case("knnImpute", data = with_gaps, tolerance = 0.01)
steps_case("bagImpute", data = with_gaps, tolerance = 0.01, sizes = c(100, 300, 3000))
sweep(
  "preProcess, ica", function(p, d) predict(p$preProcess(d$x, "ica", n.comp = 2), d$x),
  tolerance = 1e-3
)

sweep("BoxCoxTrans and predict", function(p, d) predict(p$BoxCoxTrans(d$x[[1]]), d$x[[1]]))
sweep(
  "expoTrans and predict", function(p, d) predict(p$expoTrans(d$made[[1]]), d$made[[1]]),
  prepare = in_own_units, tolerance = 1e-3
)
sweep("spatialSign", function(p, d) p$spatialSign(d$x))
sweep(
  "dummyVars and predict", function(p, d) predict(p$dummyVars(amount ~ ., d$table), d$table),
  # caret looks for its contrasts on the search path.
  prepare = function(p, d) assign("contr.ltfr", caret::contr.ltfr, globalenv())
)
sweep("class2ind", function(p, d) p$class2ind(d$category))
sweep("contr.ltfr, a level in 20 rows", function(p, d) p$contr.ltfr(length(d$y) / 20))
sweep("nearZeroVar", function(p, d) p$nearZeroVar(d$table, saveMetrics = TRUE))
sweep("nzv", function(p, d) p$nzv(d$table))
sweep("checkConditionalX", function(p, d) length(p$checkConditionalX(d$x, d$y)))
sweep(
  "checkResamples", function(p, d) length(p$checkResamples(d$made, d$x, d$y)),
  prepare = function(p, d) p$createFolds(d$y, 10, returnTrain = TRUE)
)
sweep(
  "findCorrelation, a column in 20 rows", function(p, d) p$findCorrelation(d$made, 0.5),
  prepare = function(p, d) cor(matrix(d$x[[1]], 20) + sd(d$x[[1]]) * scale(d$x[[2]])[, 1] / 2)
)
sweep(
  "findLinearCombos", function(p, d) p$findLinearCombos(d$made),
  prepare = function(p, d) as.matrix(cbind(d$x, d$x[[4]] + d$x[[5]]))
)
