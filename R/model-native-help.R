#' Neighbours, discriminants, naive Bayes, the elastic net and SVMs in train()
#'
#' These methods of [train()] are resampled natively, on all threads. An extra argument that is not
#' listed here hands the resampling to the R package, which is slower and gives the same results.
#' `$engine` of the fit tells which ran. Arguments that these methods have no use for, such as
#' `verbose`, change nothing. Factor predictors become dummy columns, except for `"naive_bayes"`.
#'
#' Tied votes and the folds behind SVM probabilities are drawn as caret draws them under R's default
#' generator. Under another [RNGkind()] they still repeat, but differ from caret's.
#'
#' @section knn:
#' Classes or numbers, tuned over `k`. It needs no other package, and the final model is a [knn3()]
#' or [knnreg()]. The search is exact, and one serves every `k`. Results equal caret's, except
#' where the last digits of components or of a power transformation decide between equal distances.
#' When the resamples share their columns they also share one search, which keeps at most 512 MB.
#'
#' @section mlknn:
#' ML-kNN, for a 0/1 matrix `y` with a column for each label. It is tuned over `k` and scored by
#' [multiLabelSummary()]. `smooth` (default 1) is added to every count. A row is not its own
#' neighbour, and equal distances go to the earlier row. `predict()` gives a 0/1 matrix, cut at a
#' probability of 0.5, and with `type = "prob"` the probabilities. Prefer cross-validation to the
#' bootstrap, in which a repeated row is a neighbour of its own copies.
#'
#' @section lda and qda:
#' Native arguments are `prior` and, for lda, `tol`. Results equal those of MASS, which makes the
#' final model. Leave-one-out has a closed form, and costs about as much as one fit. lda drops
#' collinear directions with a warning and refuses a column that is constant within the classes.
#' For a table of more than 5 million cells or 1,000 columns the final `"lda"` object is made
#' natively, to save memory; its discriminants may then have other signs.
#'
#' @section naive_bayes:
#' Tuned over `laplace`, `usekernel` and `adjust`. `prior` is native. Missing predictor values are
#' left out. Results equal those of the naivebayes package, which makes the final model.
#'
#' @section glmnet:
#' Numbers, two classes or more, tuned over `alpha` and `lambda`. Native arguments are `weights`,
#' `standardize`, `penalty.factor`, `nlambda`, `lambda.min.ratio`, `thresh`, and a `family` that
#' names the default for the outcome. Changes made with `glmnet.control()` reach only the final
#' model, which glmnet makes. The descent takes glmnet's own steps and gives its numbers. The
#' exception is a tiny `lambda` with three or more classes and a fit that is nearly certain of some
#' rows, as with separable classes or very skewed columns. Probabilities may then differ from the
#' fourth digit, and by far more where glmnet fails to converge and cuts its path short. A grid with
#' an `alpha` of 0 goes to glmnet if a `penalty.factor` is 0. With another `family`, predictions are
#' on the scale of the outcome, where caret's are on that of the link.
#'
#' @section svmLinear, svmRadial and svmPoly:
#' Classes, one against one, or numbers. Native arguments are `scaled` (`TRUE` or `FALSE`),
#' `epsilon`, `tol`, `class.weights`, `prob.model`, `shrinking`, `fit` and `cache`. Results agree
#' with those of kernlab, which makes the final model, to the solver's tolerance. Three of its
#' conventions carry over:
#'
#' * If any column is constant in the training rows, no column is scaled. `preProcess = "zv"`
#'   avoids that.
#' * With `classProbs = TRUE` the predicted class is the likeliest one, not the winner of the votes.
#' * With four classes or more, kernlab couples the pairs' probabilities in an order that differs
#'   from the published method. Resampling does the same, so that it scores the final model.
#'
#' On unscaled columns kernlab's solver can stop far from the optimum. The linear kernel is
#' resampled at the optimum all the same, so its scores can then differ much from caret's. The other
#' kernels warn if they do not converge. Where a small `scale` or `C` leaves the probabilities
#' all but equal, the solver's tolerance decides some predicted classes.
#'
#' `C` can be at most 1e10. All costs of one kernel share a cache of kernel rows. `cache` is its
#' size in MB for each thread: by default 1,024 MB shared out among the threads, and at least 64 MB
#' each. The final fit has 500 MB. Unlike in caret, `class.weights` may come in any order, and a
#' class left out has a weight of 1.
#'
#' @references
#' Zhang, M.-L. and Zhou, Z.-H. (2007). ML-KNN: A lazy learning approach to multi-label learning.
#' *Pattern Recognition*, 40, 2038-2048.
#'
#' Friedman, J., Hastie, T. and Tibshirani, R. (2010). Regularization paths for generalized linear
#' models via coordinate descent. *Journal of Statistical Software*, 33(1), 1-22.
#' @examples
#' set.seed(1)
#' train(Species ~ ., iris, method = "knn", preProcess = c("center", "scale"))
#'
#' labels <- as.matrix(mtcars[c("vs", "am")])
#' fit <- train(mtcars[c("mpg", "wt", "qsec")], labels, method = "mlknn", preProcess = "range",
#'              tuneGrid = data.frame(k = c(3, 5)), trControl = trainControl("cv", 4))
#' predict(fit, mtcars[1:3, ], type = "prob")
#' @name native-learners
#' @aliases mlknn
NULL
