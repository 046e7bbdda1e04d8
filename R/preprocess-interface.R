#' Learn and apply transformations of predictors
#'
#' `preProcess()` estimates its steps from training data, and `predict()` applies them to any data
#' with the same columns. Columns that are not numeric pass through. To keep held-out rows out of
#' the estimates during resampling, give the steps to the `preProcess` argument of `train()`.
#'
#' The steps run in this order, however they are listed:
#'
#' | Step | Does |
#' |---|---|
#' | `"zv"`, `"nzv"` | removes constant columns, or those that [nearZeroVar()] flags |
#' | `"conditionalX"` | removes columns that are constant within a class of `outcome` |
#' | `"corr"` | removes the columns that [findCorrelation()] chooses |
#' | `"BoxCox"`, `"YeoJohnson"`, `"expoTrans"` | reduces skewness: see [BoxCoxTrans()] |
#' | `"center"`, `"scale"` | subtracts the mean; divides by the standard deviation |
#' | `"range"` | maps the training values onto `rangeBounds` |
#' | `"knnImpute"` | fills a gap from the `k` nearest complete training rows |
#' | `"bagImpute"` | fills a gap from bagged trees on all other columns; needs ipred |
#' | `"medianImpute"` | fills a gap with the median |
#' | `"pca"`, `"ica"` | replaces the columns by components, learnt from complete rows |
#' | `"spatialSign"` | scales each row to length one: see [spatialSign()] |
#'
#' `"knnImpute"`, `"pca"`, `"ica"` and `"spatialSign"` imply `"center"` and `"scale"`, unless
#' `"range"` is given. `"ica"` needs fastICA. With both components and `"spatialSign"`, the signs of
#' the original columns stay beside the components, as in caret. For the signs of the components
#' themselves, use `method = list(pca = names(x), spatialSign = "_PC_")`, or `"_IC_"`.
#'
#' @section Differences from caret:
#' * `"YeoJohnson"` transforms matrices too.
#' * Only the columns of a step decide which rows are complete.
#' * A constant column gets loadings of zero instead of stopping `"pca"`.
#' * `"knnImpute"` fills a row that has no value at all from every training row. Among equally near
#'   rows it takes caret's, unless the last digit of a standard deviation decides.
#' * Infinite values and repeated column names are errors that name the column.
#' * `newdata` may name its columns in another letter case.
#'
#' @param x A matrix or data frame. For `print()`, the result of `preProcess()`.
#' @param method The names of the steps, or a list that gives each step the names of its columns.
#' @param thresh The share of the variance that the principal components must capture. At least two
#'   are kept.
#' @param pcaComp A number of principal components, to use instead of `thresh`.
#' @param na.remove Whether means, standard deviations and ranges skip missing values.
#' @param k,knnSummary The number of neighbours, and the function that combines their values.
#' @param outcome The classes, for `"conditionalX"`.
#' @param fudge,numUnique See [BoxCoxTrans()].
#' @param verbose Whether to print each step as it is estimated.
#' @param freqCut,uniqueCut See [nearZeroVar()].
#' @param cutoff See [findCorrelation()].
#' @param rangeBounds The lower and upper end for `"range"`.
#' @param ... For `"ica"`, arguments of [fastICA::fastICA()], which must include `n.comp`.
#' @param object The result of `preProcess()`.
#' @param newdata A matrix or data frame.
#' @return `preProcess()` returns a list with `method`, the columns of each step, and the estimates:
#'   `mean`, `std`, `ranges`, `median`, `bc`, `yj`, `et`, `rotation`, `numComp`, `ica`, `bagImp`,
#'   and the neighbours' `data`. `predict()` returns `newdata` transformed, components last.
#' @examples
#' steps <- preProcess(airquality[1:100, ], c("YeoJohnson", "knnImpute"))
#' steps
#' head(predict(steps, airquality[101:153, ]))
#'
#' preProcess(USArrests, "pca", thresh = 0.8)$rotation
#' @export
preProcess <- function(x, method = c("center", "scale"), thresh = 0.95, pcaComp = NULL,
                       na.remove = TRUE, k = 5, knnSummary = mean, outcome = NULL, fudge = 0.2,
                       numUnique = 3, verbose = FALSE, freqCut = 95 / 5, uniqueCut = 10,
                       cutoff = 0.9, rangeBounds = c(0, 1), ...) {
  x <- as_predictors(x, "x")
  shape <- c(row_count(x), length(column_names(x)))
  if (!all(shape)) abort("`x` has %d rows and %d columns.", shape[1L], shape[2L])
  check_unique_names(column_names(x), "x")
  method <- check_preprocess_method(method)
  steps <- if (is.list(method)) names(method) else method
  given <- names(match.call())
  given <- given[given %in% names(preprocess_defaults)]
  options <- if (length(given)) check_preprocess_options(mget(given))
  if ("ica" %in% steps) {
    options$fastICA <- list(...)
    check_count(options$fastICA$n.comp, arg = "n.comp")
  } else {
    warn_unused(...)
  }
  if ("conditionalX" %in% steps && !is.null(outcome) && !is.numeric(outcome)) {
    outcome <- classes_of_rows(outcome, nrow(x))
  }
  object <- preprocess_fit(x, outcome, method, options)
  if (length(object$method$ignore) == shape[2L]) warn("`x` has no numeric column to pre-process.")
  object
}

# The arguments of preProcess(), or the `preProcOptions` of trainControl().
check_preprocess_options <- function(options) {
  check <- function(value, name) {
    switch(name,
      thresh = check_number(value, 0, 1, name),
      pcaComp = if (!is.null(value)) as.double(check_count(value, arg = name)),
      k = , numUnique = , ICAcomp = as.double(check_count(value, arg = name)),
      na.remove = , verbose = check_flag(value, name),
      fudge = , freqCut = , uniqueCut = , cutoff = check_number(value, 0, arg = name),
      rangeBounds = check_interval(value, name),
      knnSummary = match.fun(value),
      warn("Unused pre-processing option: `%s`.", name)
    )
  }
  for (name in names(options)) options[name] <- list(check(options[[name]], name))
  options
}

#' @rdname preProcess
#' @export
predict.caretrs_preProcess <- function(object, newdata, ...) {
  warn_unused(...)
  if (missing(newdata)) abort("`newdata` is needed.")
  result <- preprocess_apply(object, as_predictors(newdata, "newdata"))
  if (inherits(newdata, "data.table")) {
    return(data.table::as.data.table(result))
  }
  # As under caret, components come in a plain data frame.
  if (inherits(newdata, "tbl_df") && !length(columns_of(object$method, c("pca", "ica")))) {
    class(result) <- c("tbl_df", "tbl", "data.frame")
  }
  result
}

#' @rdname preProcess
#' @export
print.caretrs_preProcess <- function(x, ...) {
  method <- x$method[sort(names(x$method))]
  labels <- labels_of_steps(x)
  labels[c("ignore", "remove")] <- c("ignored", "removed")
  labels["knnImpute"] <- paste(x$k, labels["knnImpute"])
  cat("Created from", x$dim[1L], "samples and", x$dim[2L], "variables\n\n")
  steps <- sprintf("  - %s (%d)\n", labels[names(method)], lengths(method))
  cat("Pre-processing:\n", steps, "\n", sep = "")
  print_lambdas(lambdas_of(x$bc), "Box-Cox")
  print_lambdas(x$yj, "Yeo-Johnson")
  if (!is.null(x$rotation)) {
    count <- paste(x$numComp, if (x$numComp == 1) "component" else "components")
    if (is.null(x$pcaComp)) {
      cat("PCA needed", count, "to capture", x$thresh * 100, "percent of the variance\n")
    } else {
      cat("PCA used", count, "as specified\n")
    }
  }
  if (!is.null(x$ica)) cat("ICA used", ncol(x$ica$W), "components\n")
  invisible(x)
}

print_lambdas <- function(lambdas, title) {
  if (length(lambdas)) {
    cat("Lambda estimates for", title, "transformation:\n")
    if (length(lambdas) > 10L) print(summary(lambdas)) else cat(toString(round(lambdas, 2)))
    cat("\n")
  }
}

# What follows "Pre-processing: " in the print of a fit.
describe_preprocess <- function(object) {
  counts <- lengths(object$method)
  counts <- counts[counts > 0L]
  if (!length(counts)) {
    return(" (None)")
  }
  toString(sprintf("%s (%d)", labels_of_steps(object)[names(counts)], counts))
}
