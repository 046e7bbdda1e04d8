# Regression on latent components: partial least squares, and principal components.

model_pls <- function() {
  component_model(
    label = "Partial Least Squares",
    type = c("Regression", "Classification"),
    draw = function(columns, len) sample.int(columns, replace = TRUE),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      if (is.factor(y)) {
        return(fit_pls_classifier(x, y, param$ncomp, ...))
      }
      fit_components(quote(pls::plsr), x, y, param$ncomp, last, method = "oscorespls", ...)
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "ncomp", function(ncomp) {
        as.data.frame(predict(modelFit, newdata, ncomp, type = "prob"))
      })
    },
    varImp = pls_importance,
    levels = function(x) x$obsLevels,
    tags = c(
      "Partial Least Squares", "Feature Extraction", "Linear Classifier", "Linear Regression"
    )
  )
}

model_pcr <- function() {
  component_model(
    label = "Principal Component Analysis",
    type = "Regression",
    draw = function(columns, len) sample.int(max(1L, columns - 1L), len, replace = TRUE),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_components(quote(pls::pcr), x, y, param$ncomp, last, ...)
    },
    prob = NULL,
    tags = c("Linear Regression", "Feature Extraction")
  )
}

# `draw(columns, len)` gives the candidates of a random search.
component_model <- function(draw, ...) {
  new_model(
    library = "pls",
    parameters = c(ncomp = "#Components"),
    grid = function(x, y, len = NULL, search = "grid") {
      most <- max(1, min(ncol(x) - 1, len))
      data.frame(ncomp = if (search == "grid") seq(1, most, 1) else unique(draw(ncol(x), len)))
    },
    loop = function(grid) submodel_loop(sort_rows(grid, -grid$ncomp), "ncomp"),
    predict = function(modelFit, newdata, submodels = NULL) {
      newdata <- as.matrix(newdata)
      each_submodel(modelFit, submodels, "ncomp", function(ncomp) {
        unname(drop(predict(modelFit, newdata, ncomp = min(ncomp, modelFit$ncomp))))
      })
    },
    predictors = input_columns,
    numeric_only = TRUE,
    sort = function(x) sort_rows(x, x$ncomp),
    ...
  )
}

# One matrix term is much faster than a term for each column, and copes with any width. Only a
# final fit needs those terms, to predict from a data frame on its own.
fit_components <- function(fitter, x, y, ncomp, last, ...) {
  ncomp <- min(check_count(ncomp), ncol(x), nrow(x) - 1L)
  if (ncol(x) > 1L && (!last || ncol(x) > 2000L)) x <- new_frame(list(x = as.matrix(x)))
  fit_by_formula(fitter, x, y, NULL, ncomp = ncomp, ...)
}

# PLS-DA: a regression on the class indicators.
fit_pls_classifier <- function(x, y, ncomp, probMethod = "softmax", prior = NULL, ...) {
  probMethod <- check_choice(probMethod, c("softmax", "Bayes"))
  indicators <- class_indicators(y)
  fit <- fit_components(quote(pls::plsr), x, indicators, ncomp, FALSE, method = "oscorespls", ...)
  fit$obsLevels <- levels(y)
  fit$probMethod <- probMethod
  if (probMethod == "Bayes") fit$probModel <- score_densities(fit, y, prior)
  structure(fit, class = c("caretrs_plsda", "plsda", class(fit)))
}

#' @export
predict.caretrs_plsda <- function(object, newdata = NULL, ncomp = NULL,
                                  type = c("class", "prob", "raw"), ...) {
  type <- check_choice(type, c("class", "prob", "raw"))
  ncomp <- min(check_count(ncomp %||% object$ncomp), object$ncomp)
  classes <- object$obsLevels
  newdata <- as_predictors(newdata %||% model.matrix(object))
  columns <- locate_columns(newdata, object$xNames %||% colnames(newdata))
  newdata <- as.matrix(newdata[, columns, drop = FALSE])
  scores <- predict(structure(object, class = "mvr"), newdata, ncomp = ncomp)
  scores <- matrix(scores, nrow(newdata), dimnames = list(rownames(newdata), classes))
  if (type == "raw") {
    return(scores)
  }
  prob <- pls_probabilities(scores, object$probModel[[ncomp]])
  if (type == "prob") prob else factor(likeliest_class(prob), classes)
}

# For each number of components, naive Bayes on the fitted scores. The last score follows from the
# others, because they sum to one.
score_densities <- function(fit, y, prior) {
  check_installed("klaR", "`probMethod = \"Bayes\"`")
  lapply(seq_len(fit$ncomp), function(ncomp) {
    scores <- matrix(fit$fitted.values[, -nlevels(y), ncomp], length(y))
    klaR::NaiveBayes(as.data.frame(scores), droplevels(y), prior, usekernel = TRUE)
  })
}

pls_probabilities <- function(scores, densities) {
  if (is.null(densities)) {
    return(proportions(exp(scores - apply(scores, 1L, max)), 1L))
  }
  free <- as.data.frame(unname(scores[, -ncol(scores), drop = FALSE]))
  prob <- as.matrix(class_probabilities(nb_posterior(densities, free), colnames(scores)))
  `rownames<-`(prob, rownames(scores))
}

# The absolute coefficients that each component adds, weighted by its share of the fall in error.
pls_importance <- function(object, estimate = NULL, ...) {
  classifier <- inherits(object, "plsda")
  class(object) <- "mvr"
  estimate <- estimate %||% if (is.null(object$validation)) "train" else "CV"
  # MSEP() calls its helper by name in the caller's frame.
  error <- do.call("MSEP", list(object, estimate), envir = asNamespace("pls"))$val
  added <- abs(coef(object, comps = seq_len(object$ncomp)))
  outcomes <- dimnames(added)[[2L]]
  scores <- lapply(setNames(seq_along(outcomes), outcomes), function(outcome) {
    drop(matrix(added[, outcome, ], nrow(added)) %*% proportions(-diff(error[1L, outcome, ])))
  })
  if (length(outcomes) <= 1L + classifier) scores <- list(Overall = scores[[1L]])
  data.frame(scores, row.names = rownames(added), check.names = FALSE)
}
