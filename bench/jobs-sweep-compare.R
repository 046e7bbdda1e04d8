# Tests on scores take one score for each row.

sweep_new(
  "mcnemarTable and mcnemarTest", function(p, d) {
    p$mcnemarTest(p$mcnemarTable(d$guess, d$rival_guess, d$y), method = "plain")$p.value
  },
  stats = function(d) mcnemar.test(d$guess == d$y, d$rival_guess == d$y, correct = FALSE)$p.value
)
sweep_new(
  "cochranTest", function(p, d) p$cochranTest(d$made)$p.value,
  stats = function(d) friedman.test(d$made)$p.value,
  prepare = function(p, d) cbind(d$guess == d$y, d$rival_guess == d$y, d$score > d$rival) + 0
)
sweep_new(
  "delongTest", function(p, d) p$delongTest(d$score, d$rival, d$y)$p.value,
  pROC = function(d) {
    curve <- function(score) pROC::roc(d$y, score, levels = c("no", "yes"), direction = "<")
    pROC::roc.test(curve(d$score), curve(d$rival))$p.value
  }
)
sweep_new(
  "wilcoxonTest", function(p, d) p$wilcoxonTest(d$score, d$rival, exact = FALSE)$p.value,
  stats = function(d) wilcox.test(d$score, d$rival, paired = TRUE, exact = FALSE)$p.value
)
sweep_new(
  "friedmanTest", function(p, d) p$friedmanTest(d$made)$p.value,
  stats = function(d) friedman.test(d$made)$p.value,
  prepare = function(p, d) cbind(a = d$score, b = d$rival, c = rev(d$score))
)
sweep_new("correctedTTest", function(p, d) p$correctedTTest(d$score, d$rival, 1 / 9))
sweep_new("bayesianTTest", function(p, d) p$bayesianTTest(d$score, d$rival, 1 / 9))

fits_on <- function(...) {
  function(p, d) {
    lapply(setNames(nm = names(d$x)[1:4]), function(column) {
      set.seed(1)
      p$train(d$x[column], d$amount, method = "lm", trControl = p$trainControl(...))
    })
  }
}
collected <- function(p, d) p$resamples(fits_on("cv", 10)(p, d))

sweep_new(
  "tTest5x2cv and fTest5x2cv",
  function(p, d) list(p$tTest5x2cv(d$made[[1]], d$made[[2]]), p$fTest5x2cv(d$made[[1]], d$made[[2]])),
  prepare = fits_on("5x2cv")
)
sweep("resamples", function(p, d) p$resamples(d$made)$values, prepare = fits_on("cv", 10))
# The tests differ, since caret's is not valid here.
sweep(
  "compare_models", function(p, d) p$compare_models(d$made[[1]], d$made[[2]])$estimate,
  prepare = fits_on("cv", 10)
)
sweep("diff of resamples", function(p, d) summary(diff(d$made))$table$RMSE[1, ], prepare = collected)
sweep("summary of resamples", function(p, d) printed(summary(d$made))[-(1:3)], prepare = collected)
sweep("modelCor", function(p, d) p$modelCor(d$made), prepare = collected)
sweep("cluster", function(p, d) p$cluster(d$made)$height, prepare = collected)
sweep("prcomp of resamples", function(p, d) prcomp(d$made)$sdev, prepare = collected)
