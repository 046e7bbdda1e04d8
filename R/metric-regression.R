#' Errors of numeric predictions
#'
#' The root mean squared error, the mean absolute error and R squared, singly or all together.
#'
#' Unlike caret's, these functions refuse vectors of different lengths, unless one is a single
#' number. With `na.rm = TRUE`, both sums of squares of the traditional R squared come from the
#' complete rows.
#'
#' @param pred,obs Numeric predictions and outcomes. `pred` may be a matrix with a column for each
#'   model; as in caret, `RMSE()` and `MAE()` then pool the columns, and `R2()` scores each.
#' @param na.rm Leave out rows with a missing value? Otherwise they make the result missing.
#' @param formula `"corr"` for the squared correlation, or `"traditional"` for one minus the ratio
#'   of the residual to the total sum of squares, which also penalises bias and can be negative.
#' @param data A data frame with the columns `obs`, `pred` and, optionally, `weights`, which
#'   [train()] adds when it has case weights.
#' @param lev,model Unused: they let the function serve as a `summaryFunction` in [trainControl()].
#' @return One number. `regressionSummary()` gives a named vector: `RMSE`, `MSE`, `MAE`, `MedAE`
#'   (the median absolute error), `Rsquared` and `RsquaredTraditional`.
#' @examples
#' pred <- fitted(lm(mpg ~ wt, mtcars))
#' RMSE(pred, mtcars$mpg)
#' MAE(pred, mtcars$mpg)
#' R2(pred + 3, mtcars$mpg, formula = "traditional")
#' regressionSummary(data.frame(pred, obs = mtcars$mpg, weights = mtcars$cyl))
#' @export
RMSE <- function(pred, obs, na.rm = FALSE) {
  if (!missing(na.rm)) check_flag(na.rm)
  plain <- rs_mean_error(pred, obs, TRUE)
  sqrt(if (is.double(plain)) plain else pooled_error("MSE", pred, obs, na.rm))
}

#' @rdname RMSE
#' @export
MAE <- function(pred, obs, na.rm = FALSE) {
  if (!missing(na.rm)) check_flag(na.rm)
  plain <- rs_mean_error(pred, obs, FALSE)
  if (is.double(plain)) plain else pooled_error("MAE", pred, obs, na.rm)
}

#' @rdname RMSE
#' @export
R2 <- function(pred, obs, formula = "corr", na.rm = FALSE) {
  if (!missing(formula) && check_choice(formula, c("corr", "traditional")) == "traditional") {
    return(pooled_error("RsquaredTraditional", pred, obs, na.rm))
  }
  if (length(dim(pred)) != 2L) {
    return(pooled_error("Rsquared", pred, obs, na.rm))
  }
  each <- vapply(as.data.frame(pred), R2, 0, obs = obs, na.rm = na.rm)
  matrix(each, 1L, dimnames = if (!is.null(colnames(pred))) list(NULL, colnames(pred)))
}

pooled_error <- function(metric, pred, obs, na.rm) {
  if (is.matrix(pred) && (identical(dim(pred), dim(obs)) || nrow(pred) == length(obs))) {
    obs <- rep_len(as_numbers(drop_shape(obs), "obs"), length(pred))
    pred <- drop_shape(pred)
  }
  pair <- align_numbers(pred, obs)
  if (!check_flag(na.rm) && (anyNA(pair$pred) || anyNA(pair$obs))) {
    return(NA_real_)
  }
  score_numbers(pair$pred, pair$obs, length(pair$obs))[[1L, metric]]
}

drop_shape <- function(x) `dim<-`(x, NULL)

#' @rdname RMSE
#' @export
regressionSummary <- function(data, lev = NULL, model = NULL) {
  pair <- align_numbers(summary_column(data, "pred"), summary_column(data, "obs"))
  weights <- if ("weights" %in% (colnames(data) %||% names(data))) {
    as_numbers(summary_column(data, "weights"), "weights")
  }
  if (!is.null(weights)) {
    check_same_length(weights, pair$obs, c("weights", "obs"))
    if (!all(is.finite(weights) & weights >= 0)) {
      abort("`weights` must be finite and not negative.")
    }
  }
  warn_incomplete(pair)
  errors <- score_numbers(pair$pred, pair$obs, length(pair$obs), weights)[1L, ]
  check_room(32 * length(pair$obs), "The median error of `data`")
  append(errors, c(MedAE = native(rs_median_error(pair$pred, pair$obs, weights))), after = 3L)
}
