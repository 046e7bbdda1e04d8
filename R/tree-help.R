#' Trees, forests and boosting
#'
#' The methods `rpart`, `rpart2`, `rf`, `ranger` and `gbm` of [train()] have native engines. This
#' page says which arguments they take, how their results relate to caret's, and their limits.
#'
#' @section Arguments:
#' Pass these to `train()`; names may be abbreviated. With any other argument or value, the method's
#' own package does the work, as under caret. The fit's `engine` says which happened, and
#' `options(caretrs.engine = "r")` always selects the package. An argument that randomForest does
#' not have is ignored with a warning. Fractional counts are rounded down, and a candidate that is
#' out of range fails alone.
#'
#' | Method | Native arguments |
#' |---|---|
#' | `rpart`, `rpart2` | `weights`, `control`, `parms` (`split`, `prior`, `loss`) |
#' | `rf` | `ntree`, `nodesize`, `maxnodes`, `sampsize`, `replace`, `strata`, `classwt`, `cutoff` |
#' | | `importance`, `proximity`, `oob.prox`, `norm.votes`, `keep.inbag`, `keep.forest` |
#' | `ranger` | `weights`, `num.trees`, `min.bucket`, `max.depth`, `replace`, `sample.fraction` |
#' | | `class.weights`, `num.random.splits`, `keep.inbag`, `num.threads`, `seed`, `verbose` |
#' | | `importance` (`"impurity"`, `"permutation"`), `scale.permutation.importance` |
#' | | `respect.unordered.factors` (`"ignore"`, `"partition"`) |
#' | `gbm` | `weights`, `bag.fraction`, `keep.data`, `verbose` |
#' | | `distribution` (`"gaussian"`, `"bernoulli"`, `"multinomial"`) |
#'
#' The native split rules of `ranger` are `"gini"`, `"variance"` and `"extratrees"`; with
#' `trainControl(classProbs = TRUE)` it grows a probability forest. Missing predictor values are
#' native for `rpart` and `gbm`, go to the package for `ranger`, and are an error for `rf`.
#'
#' @section Single trees:
#' `rpart` and `rpart2` give caret's numbers from the same seed, and the final model is fitted by
#' rpart. So is any resample in which rounding alone decides between equally good splits or
#' surrogates, which is slower. That is common with a very small `cp`, with missing values and class
#' weights or weights of zero, and with `split = "information"` and fractional weights that vary
#' within a class. All resamples go to rpart if one weight is over 1e7 times another, and with
#' missing values and `maxsurrogate = 2` or other than the default `usesurrogate` and
#' `surrogatestyle`. Rarely, a tie that hangs on rpart's order of equal values goes unnoticed, and a
#' few held-out rows take an equally good split. As in caret, the smaller values of `maxdepth` in a
#' grid are scored by pruning the deepest tree to about that many splits.
#'
#' @section Forests and boosting:
#' `rf`, `ranger` and `gbm` draw from random streams of their own, seeded from R's. They repeat
#' under [set.seed()] on any number of threads, but their numbers, and R's stream after them, differ
#' from caret's as they would with another seed.
#'
#' In a node of more than 32 distinct rows, a forest compares its columns at 32 of the node's own
#' values; boosting compares them on 63 bins. The winner's cut is then found among its exact values
#' nearby. With a `classwt` as unequal as 100 to 1, that can move accuracy by more than a seed does.
#' While resampling, each tree is scored and dropped.
#'
#' `finalModel` has the layout of the reference package, whose functions accept it: `importance()`,
#' `varImpPlot()`, `getTree()`, `treeInfo()`, `pretty.gbm.tree()` and so on. Training, [predict()],
#' [print()] and [varImp()] need none of those packages. Further arguments of their `predict()`
#' methods, such as `predict.all`, and gbm's partial dependence plots are passed on to them.
#'
#' @section Differences from caret:
#' * A tied vote goes to the first class, not to a random one.
#' * Named class weights and cutoffs are matched to the classes by name, not by position.
#' * With a `min.bucket` above 1, `ranger` grows smaller trees for classes than the package does,
#'   as small as the package's trees for the same classes coded as numbers. Accuracy can differ.
#' * [predictors()] of a single tree lists every surrogate. caret omits some.
#' * In a forest, a factor level that a node lacks goes to the right for classes, and for numbers
#'   to the side that the overall mean would. On factors with many rare levels, accuracy can differ
#'   from randomForest's by more than a seed makes it.
#' * The `strata` of `rf` follow their rows into each resample.
#' * A resample that lacks a class is fitted, and gives that class a probability of zero.
#' * `gbm` prints its progress only with `verbose = TRUE`, and then only for the final fit.
#' * An argument of `rpart.control()` that is given outside `control` has no effect, as in caret,
#'   but draws a warning.
#'
#' @section Limits:
#' A forest splits an unordered factor of at most 53 levels, and draws at most 8,388,608 rows for
#' each tree. With more than two classes, a single tree splits a factor of at most 32 levels.
#' A forest has at most a million trees, and `interaction.depth` is at most 49.
#'
#' @examples
#' folds <- trainControl(method = "cv", number = 3)
#' forest <- train(Species ~ ., iris, method = "rf", ntree = 100, trControl = folds)
#' forest$finalModel
#' varImp(forest)
#'
#' boosted <- train(mag ~ ., quakes, method = "gbm", bag.fraction = 0.7, trControl = folds)
#' summary(boosted, plotit = FALSE)
#' @name caretrs-trees
NULL
