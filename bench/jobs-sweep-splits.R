# Other packages draw other rows, so the cases with such a peer compare the sizes of the sets.

mlr3_sizes <- function(scheme, d, ...) {
  resampling <- mlr3::rsmp(scheme, ...)$instantiate(d$made)
  lengths(lapply(seq_len(resampling$iters), resampling$train_set))
}
mlr3_task <- function(p, d) mlr3::as_task_classif(d$mixed, target = "outcome")
rsample_sizes <- function(set) lengths(lapply(set$splits, as.integer, data = "analysis"))

sweep(
  "createDataPartition", function(p, d) length(p$createDataPartition(d$y, p = 0.75, list = FALSE)),
  rsample = function(d) length(rsample::initial_split(d$mixed, strata = "outcome")$in_id),
  mlr3 = function(d) length(mlr3::partition(d$made, 0.75)$train),
  prepare = mlr3_task, tolerance = 0.03
)
sweep("createDataPartition, numbers", function(p, d) p$createDataPartition(d$amount, 5, 0.75))
sweep(
  "createFolds", function(p, d) lengths(p$createFolds(d$y, 10, returnTrain = TRUE)),
  rsample = function(d) rsample_sizes(rsample::vfold_cv(d$mixed, 10, strata = "outcome")),
  mlr3 = function(d) mlr3_sizes("cv", d, folds = 10),
  prepare = mlr3_task, tolerance = 0.03
)
sweep("createMultiFolds, numbers", function(p, d) p$createMultiFolds(d$amount, 10, 3))
sweep(
  "createResample", function(p, d) lengths(p$createResample(d$y, 25)),
  rsample = function(d) rsample_sizes(rsample::bootstraps(d$mixed, 25)),
  mlr3 = function(d) mlr3_sizes("bootstrap", d, repeats = 25),
  prepare = mlr3_task
)
sweep(
  "createTimeSlices", function(p, d) lengths(p$createTimeSlices(d$amount, 50, 5)$train),
  rsample = function(d) rsample_sizes(rsample::rolling_origin(d$x, 50, 5, cumulative = FALSE))
)
sweep("groupKFold", function(p, d) p$groupKFold(d$group, 5))
sweep_new(
  "createGroupFolds", function(p, d) sum(lengths(p$createGroupFolds(d$group, 5, NULL, TRUE))),
  rsample = function(d) {
    sum(rsample_sizes(rsample::group_vfold_cv(data.frame(id = d$group), "id", 5, 1, "observations")))
  }
)
sweep_new(
  "createHoldout", function(p, d) length(p$createHoldout(d$y)$train),
  rsample = function(d) {
    length(rsample::initial_validation_split(d$mixed, c(0.6, 0.3), strata = "outcome")$train_id)
  },
  tolerance = 0.03
)
sweep_new("createTimeFolds", function(p, d) p$createTimeFolds(d$amount, 5, gap = 2))
sweep_new(
  "compareSplits and print", function(p, d) printed(p$compareSplits(d$made[[1]], d$made[[2]])),
  prepare = function(p, d) split(d$table, d$y)
)
sweep("upSample", function(p, d) p$upSample(d$x[1:4], d$y))
sweep("downSample", function(p, d) p$downSample(d$x[1:4], d$y))

for (simulator in c("twoClassSim", "SLC14_1", "SLC14_2", "LPH07_1", "LPH07_2")) {
  sweep(simulator, eval(bquote(function(p, d) p[[.(simulator)]](length(d$y)))))
}
