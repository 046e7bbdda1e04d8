#' The predictors that a model uses
#'
#' Models that select their predictors, such as trees and the lasso, report only those they kept.
#'
#' @param x A fit of [train()], a plain fit, a formula, or a list of these.
#' @param ... Passed to the model's own method.
#' @return A character vector, `NA` if it cannot be told, or for a list a list of these. For a fit
#'   of `train()` the names are of the columns that reached the model: after dummy coding and
#'   pre-processing.
#' @examples
#' predictors(mpg ~ log(wt) + hp)
#' predictors(lm(mpg ~ wt * qsec, mtcars))
#' @export
predictors <- function(x, ...) UseMethod("predictors")

#' @export
predictors.train <- function(x, ...) {
  load_model_packages(x)
  used <- fitted_model_list(x)[["predictors"]] %||% input_columns
  found <- used(x$finalModel, ...)
  # An S4 model has no place for the names of its columns.
  if (identical(found, NA) && !is.null(x[["design"]])) prepared_columns(x) else found
}

prepared_columns <- function(fit) {
  x <- apply_design(fit$design, take_rows(stored_data(fit, "list the predictors"), 1:2))$x
  colnames(if (is.null(fit$preProcess)) x else preprocess_apply(fit$preProcess, x))
}

#' @export
predictors.default <- function(x, ...) {
  used <- plain_fit_model(x)[["predictors"]] %||% input_columns
  used(x, ...)
}

#' @export
predictors.formula <- function(x, ...) all.vars(x[[length(x)]])

#' @export
predictors.terms <- function(x, ...) {
  labels <- attr(x, "term.labels")
  all.vars(str2expression(labels))
}

#' @export
predictors.list <- function(x, ...) lapply(x, predictors, ...)

# The `predictors` of a model that uses every column that it is given.
input_columns <- function(x, ...) {
  if (isS4(x)) x <- attributes(x)
  if (!is.list(x)) {
    return(NA)
  }
  x$xNames %||% if (is.null(x$terms)) NA else predictors(x$terms)
}
