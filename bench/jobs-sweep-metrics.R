# Several peers want the truth as 0 and 1. Making it so is not timed.
as_binary <- function(p, d) as.integer(d$y == "yes")

sweep("confusionMatrix", function(p, d) p$confusionMatrix(d$guess, d$y)$byClass)
sweep("confusionMatrix and print", function(p, d) printed(p$confusionMatrix(d$guess, d$y)))
sweep(
  "confusionMatrix, a table", function(p, d) p$confusionMatrix(d$made)$overall,
  prepare = function(p, d) table(sample(d$category), d$category)
)

rates <- list(
  sensitivity = c("sens_vec", "sensitivity"), specificity = c("spec_vec", "specificity"),
  posPredValue = c("ppv_vec", "ppv"), negPredValue = c("npv_vec", "npv"),
  precision = c("precision_vec", "precision"), recall = c("recall_vec", "recall"),
  F_meas = c("f_meas_vec", "fbeta")
)
Map(names(rates), rates, f = function(name, others) {
  delayedAssign("yardstick", getExportedValue("yardstick", others[1]))
  delayedAssign("mlr3", getExportedValue("mlr3measures", others[2]))
  sweep(
    name, function(p, d) p[[name]](d$guess, d$y),
    yardstick = function(d) yardstick(d$y, d$guess), mlr3 = function(d) mlr3(d$y, d$guess, "yes")
  )
})
sweep(
  "sensitivity, a table", function(p, d) p$sensitivity(d$made),
  prepare = function(p, d) table(d$guess, d$y)
)

sweep(
  "RMSE", function(p, d) p$RMSE(d$estimate, d$amount),
  yardstick = function(d) yardstick::rmse_vec(d$amount, d$estimate),
  ModelMetrics = function(d) ModelMetrics::rmse(d$amount, d$estimate)
)
sweep(
  "MAE", function(p, d) p$MAE(d$estimate, d$amount),
  yardstick = function(d) yardstick::mae_vec(d$amount, d$estimate),
  ModelMetrics = function(d) ModelMetrics::mae(d$amount, d$estimate)
)
sweep(
  "R2", function(p, d) p$R2(d$estimate, d$amount),
  yardstick = function(d) yardstick::rsq_vec(d$amount, d$estimate)
)
sweep("postResample, numbers", function(p, d) p$postResample(d$estimate, d$amount))
sweep("postResample, classes", function(p, d) p$postResample(d$guess, d$y))
sweep("defaultSummary", function(p, d) p$defaultSummary(d$scored))
sweep("twoClassSummary", function(p, d) p$twoClassSummary(d$scored, levels(d$y)))
# caret's precision-recall area is not the average precision, so it is left out of these two.
sweep("prSummary", function(p, d) p$prSummary(d$scored, levels(d$y))[-1])
sweep("multiClassSummary", function(p, d) p$multiClassSummary(d$scored, levels(d$y))[-3])
sweep(
  "mnLogLoss", function(p, d) p$mnLogLoss(d$scored, levels(d$y)),
  yardstick = function(d) yardstick::mn_log_loss_vec(d$y, d$score),
  ModelMetrics = function(d) ModelMetrics::logLoss(d$made, d$score),
  prepare = as_binary
)
sweep_new(
  "regressionSummary", function(p, d) p$regressionSummary(d$made)[c("RMSE", "MAE", "Rsquared")],
  yardstick = function(d) {
    metrics <- list(yardstick::rmse_vec, yardstick::mae_vec, yardstick::rsq_vec)
    vapply(metrics, function(metric) metric(d$amount, d$estimate), 0)
  },
  prepare = function(p, d) data.frame(obs = d$amount, pred = d$estimate)
)
sweep_new(
  "multiLabelSummary", function(p, d) p$multiLabelSummary(d$made$score, d$made$truth),
  prepare = function(p, d) {
    list(score = plogis(scale(d$x) + d$score), truth = (scale(d$x) > 0) + 0)
  }
)

pROC_curve <- function(d) pROC::roc(d$y, d$score, levels = c("no", "yes"), direction = "<")
sweep_new(
  "rocAuc", function(p, d) p$rocAuc(d$score, d$y),
  ModelMetrics = function(d) ModelMetrics::auc(d$made, d$score),
  yardstick = function(d) yardstick::roc_auc_vec(d$y, d$score),
  prepare = as_binary
)
sweep_new(
  "rocCurve and bestThreshold", function(p, d) {
    best <- p$bestThreshold(p$rocCurve(d$score, d$y))
    best$sensitivity + best$specificity
  },
  pROC = function(d) pROC::coords(pROC_curve(d), "best", ret = "youden")[1, 1]
)
sweep_new(
  "prCurve", function(p, d) mean(p$prCurve(d$score, d$y)$precision),
  yardstick = function(d) mean(yardstick::pr_curve(d$scored, "obs", "yes")$precision),
  tolerance = 0.02
)
# caret's time grows with the square of the rows.
sweep("lift", function(p, d) p$lift(obs ~ yes, d$scored)$pct, sizes = c(100, 300, 3000))
sweep("calibration", function(p, d) p$calibration(obs ~ yes, d$scored)$data$Count)
