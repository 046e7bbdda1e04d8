#' Averaged neural networks
#'
#' Fits the same network from several random starts, optionally to bootstrap samples, and averages
#' the outputs (Ripley, 1996, *Pattern Recognition and Neural Networks*). Also available as
#' `train(method = "avNNet")`.
#'
#' @section Differences from caret:
#' The networks are fitted one after another; [train()] runs its resamples in parallel instead.
#' Case weights follow their rows into a bootstrap sample.
#'
#' @param x A matrix or data frame of numeric predictors.
#' @param y The outcome: classes or numbers.
#' @param formula,data,subset,na.action,contrasts A model formula and its data, as for [lm()].
#' @param weights Case weights.
#' @param repeats The number of networks.
#' @param bag Whether each network gets a bootstrap sample of the rows.
#' @param allowParallel Not used.
#' @param seeds A seed for each network.
#' @param size The number of hidden units.
#' @param ... Passed to [nnet::nnet()]: `decay`, `linout`, `trace` and so on.
#' @param object A fit of `avNNet()`.
#' @param newdata The rows to predict.
#' @param type `"raw"` for the averaged outputs, `"class"`, or `"prob"` for outputs that sum to one.
#' @return `avNNet()` gives a list with the networks as `model`, and `repeats`, `bag`, `seeds` and
#'   the predictors' `names`. `predict()` gives a vector, a factor or a matrix.
#' @examplesIf requireNamespace("nnet", quietly = TRUE)
#' fit <- avNNet(Species ~ ., iris, size = 2, decay = 0.1, repeats = 3, trace = FALSE)
#' predict(fit, iris[c(1, 51, 101), ], type = "prob")
#' @export
avNNet <- function(x, ...) UseMethod("avNNet")

#' @rdname avNNet
#' @export
avNNet.default <- function(x, y, repeats = 5, bag = FALSE, allowParallel = TRUE,
                           seeds = sample.int(1e5, repeats), weights = NULL, size = NULL, ...) {
  check_installed("nnet", "`avNNet()`")
  x <- network_inputs(x, "x")
  y <- as_plain_outcome(y, nrow(x))
  if (!all(is.finite(x)) || anyNA(y) || any(is.infinite(y))) {
    abort("`x` and `y` must have no missing or infinite values.")
  }
  weights <- check_weights(weights, nrow(x))
  size <- check_network_size(size)
  repeats <- check_count(repeats, max = 10000L)
  bag <- check_flag(bag)
  if (!is.numeric(seeds) || length(seeds) < repeats || !isTRUE(all(abs(seeds) < 2^31))) {
    abort("`seeds` must hold a number for each of the %d networks.", repeats)
  }
  targets <- if (is.factor(y)) class_indicators(y) else y
  networks <- lapply(seeds[seq_len(repeats)], function(seed) {
    set.seed(seed)
    rows <- if (bag) sample.int(nrow(x), replace = TRUE) else seq_len(nrow(x))
    data <- list(x = take_rows(x, rows), y = take_rows(targets, rows), weights = weights[rows])
    blaming("nnet()", call_fitter(quote(nnet::nnet), data, size = size, ...))
  })
  structure(
    list(model = networks, repeats = repeats, bag = bag, seeds = seeds, names = colnames(x)),
    class = c("caretrs_avNNet", "avNNet")
  )
}

#' @rdname avNNet
#' @export
avNNet.formula <- function(formula, data, weights, ..., subset, na.action, contrasts = NULL) {
  call <- match.call()
  framing <- match(c("formula", "data", "weights", "subset", "na.action"), names(call), 0L)
  call <- call[c(1L, framing)]
  call[[1L]] <- quote(stats::model.frame)
  caller <- parent.frame()
  frame <- blaming("Reading `formula` and `data`", eval(call, caller))
  terms <- terms(frame)
  x <- blaming("Coding the predictors", model.matrix(terms, frame, contrasts))
  inputs <- x[, attr(x, "assign") > 0L, drop = FALSE]
  fit <- avNNet(inputs, model.response(frame), weights = model.weights(frame), ...)
  fit[c("terms", "xlevels")] <- list(terms, .getXlevels(terms, frame))
  fit$contrasts <- attr(x, "contrasts")
  fit
}

#' @rdname avNNet
#' @export
predict.caretrs_avNNet <- function(object, newdata, type = c("raw", "class", "prob"), ...) {
  type <- check_choice(type, c("raw", "class", "prob"))
  check_installed("nnet", "`avNNet()`")
  if (!is.null(object$terms)) {
    terms <- delete.response(object$terms)
    newdata <- as.data.frame(as_predictors(newdata))
    newdata <- blaming("Reading `newdata`", {
      frame <- model.frame(terms, newdata, na.action = na.pass, xlev = object$xlevels)
      model.matrix(terms, frame, object$contrasts)
    })
  }
  x <- network_inputs(newdata, "newdata", object$names)
  incomplete <- !is.finite(rowSums(x))
  x[incomplete, ] <- 0
  scores <- Reduce(`+`, lapply(object$model, predict, x)) / object$repeats
  scores[incomplete, ] <- NA
  if (ncol(scores) == 1L) {
    return(scores[, 1L])
  }
  switch(type,
    raw = scores,
    class = factor(likeliest_class(scores), colnames(scores)),
    prob = proportions(scores, 1L)
  )
}

#' @export
print.caretrs_avNNet <- function(x, ...) {
  check_installed("nnet", "`avNNet()`")
  cat("Model Averaged Neural Network with", x$repeats, "Repeats", if (x$bag) "and Bagging" else "")
  cat(" \n\n")
  print(x$model[[1L]])
  cat("\n")
  invisible(x)
}

network_inputs <- function(x, arg, columns = colnames(x)) {
  x <- as_predictors(x, arg)
  x <- x[, locate_columns(x, columns, arg), drop = FALSE]
  other <- !vapply(as.data.frame(x), function(v) is.numeric(v) || is.logical(v), NA)
  if (any(other)) abort("`%s` must be numeric, unlike %s.", arg, quote_names(columns[other]))
  if (!nrow(x) || !ncol(x)) abort("`%s` has no values.", arg)
  as.matrix(x)
}

model_avnnet <- function() {
  new_model(
    label = "Model Averaged Neural Network",
    library = "nnet",
    type = c("Classification", "Regression"),
    parameters = c(size = "#Hidden Units", decay = "Weight Decay", bag = "Bagging"),
    classes = c(bag = "logical"),
    grid = function(x, y, len = NULL, search = "grid") {
      grid <- network_grid(x, y, len, search)
      grid$bag <- if (search == "grid") FALSE else sample(c(TRUE, FALSE), len, replace = TRUE)
      grid
    },
    fit = function(x, y, wts, param, lev, last, classProbs, repeats = 5, ...) {
      fit <- avNNet(
        x, y, repeats,
        weights = wts, size = param$size, decay = param$decay, bag = param$bag, ...
      )
      if (last) warn_bounded_output(fit$model[[1L]], y)
      fit
    },
    predict = function(modelFit, newdata, submodels = NULL) predict(modelFit, newdata, "class"),
    prob = function(modelFit, newdata, submodels = NULL) {
      as.data.frame(predict(modelFit, newdata, "prob"))
    },
    predictors = function(x, ...) x$names,
    levels = function(x) x$obsLevels,
    numeric_only = TRUE,
    tags = c(
      "Neural Network", "Ensemble Model", "Bagging", "L2 Regularization", "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, x$size, -x$decay)
  )
}

#' @export
varImp.avNNet <- function(object, ...) {
  importance <- Reduce(`+`, lapply(object$model, network_importance)) / object$repeats
  rownames(importance) <- object$names
  importance
}
