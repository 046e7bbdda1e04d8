model_treebag <- function() {
  new_model(
    label = "Bagged CART",
    library = "ipred",
    type = c("Regression", "Classification"),
    # Out-of-bag scores need the predictors; the final fit does not.
    fit = function(x, y, wts, param, lev, last, classProbs, keepX = !last, ...) {
      data <- list(y = y, X = plain_frame(x), weights = wts)
      call_fitter(quote(ipred::ipredbagg), data, keepX = keepX, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) predict(modelFit, plain_frame(newdata)),
    prob = function(modelFit, newdata, submodels = NULL) {
      scores <- predict(modelFit, plain_frame(newdata), type = "prob")
      class_probabilities(scores, modelFit$obsLevels)
    },
    oob = treebag_oob,
    varImp = treebag_importance,
    predictors = function(x, ...) {
      original_names(unique(unlist(lapply(bagged_trees(x), predictors))), x)
    },
    trim = function(x) {
      x$mtrees <- lapply(x$mtrees, function(member) {
        member$btree[c("y", "where")] <- NULL
        member["btree"]
      })
      x
    },
    levels = function(x) levels(x$y),
    tags = c("Tree-Based Model", "Ensemble Model", "Bagging", "Accepts Case Weights")
  )
}

bagged_trees <- function(fit) lapply(fit$mtrees, `[[`, "btree")

# The mean and standard deviation over the trees, each scored on the rows that it did not see.
treebag_oob <- function(x) {
  type <- if (is.factor(x$y)) "class" else "vector"
  scores <- vapply(x$mtrees, function(member) {
    unseen <- setdiff(seq_along(x$y), member$bindx)
    postResample(predict(member$btree, take_rows(x$X, unseen), type = type), x$y[unseen])[1:2]
  }, numeric(2L))
  spread <- setNames(apply(scores, 1L, sd), paste0(rownames(scores), "SD"))
  c(rowMeans(scores), spread)
}

treebag_importance <- function(object, ...) {
  each <- lapply(bagged_trees(object), varImp, ...)
  totals <- rowsum(unlist(lapply(each, `[[`, "Overall")), unlist(lapply(each, rownames)))
  importance_frame(totals[, 1L] / length(each), original_names(rownames(totals), object))
}
