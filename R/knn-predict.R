#' Predict from nearest neighbours
#'
#' @param object A fit of [knn3()] or [knnreg()].
#' @param newdata A matrix or data frame with the predictors, or a vector that holds one row.
#' @param type `"prob"` for each class's share of the votes, or `"class"` for the winner.
#' @param ... Not used.
#' @return A matrix with a column for each class, a factor, or for `knnreg()` a numeric vector.
#'   Rows with missing values get `NA`.
#' @examples
#' fit <- knn3(iris[1:4], iris$Species)
#' predict(fit, iris[c(1, 71, 120), ], type = "class")
#' @export
predict.caretrs_knn3 <- function(object, newdata, type = c("prob", "class"), ...) {
  warn_unused(...)
  type <- check_choice(type, c("prob", "class"))
  result <- knn_election(object, newdata)[[type]]
  # As in caret, only classes with training rows have a column.
  trained <- tabulate(object$learn$y, nlevels(object$learn$y)) > 0L
  if (type == "prob" && !all(trained)) result[, trained, drop = FALSE] else result
}

#' @rdname predict.caretrs_knn3
#' @export
predict.caretrs_knnreg <- function(object, newdata, ...) {
  warn_unused(...)
  c(knn_tallies(object, newdata))
}

#' Nearest neighbours in one call
#'
#' These fit [knn3()] or [knnreg()] and predict at once.
#'
#' @param train,test Matrices or data frames of predictors. A vector `test` is one row.
#' @param cl,y The classes, or the numeric outcome, of the rows of `train`.
#' @param k The number of neighbours.
#' @param l The votes that a class needs to win: a row with more than `k - l` other votes gets `NA`.
#' @param prob Whether to attach the shares of the votes.
#' @param use.all Whether all rows tied with the `k`-th take part. Otherwise exactly `k` are drawn.
#' @return For `knn3Train()` a character vector of classes, with the matrix of shares as its
#'   attribute `"prob"`. For `knnregTrain()` a numeric vector.
#' @examples
#' knn3Train(iris[-(70:73), 1:4], iris[70:73, 1:4], iris$Species[-(70:73)], k = 5)
#' knnregTrain(mtcars[-1, c("wt", "qsec")], mtcars[1, ], mtcars$mpg[-1])
#' @export
knn3Train <- function(train, test, cl, k = 1, l = 0, prob = TRUE, use.all = TRUE) {
  result <- knn_election(knn3(train, cl, k, l = l, use.all = use.all), test)
  structure(as.character(result$class), prob = if (check_flag(prob)) result$prob)
}

#' @rdname knn3Train
#' @export
knnregTrain <- function(train, test, y, k = 5, use.all = TRUE) {
  c(knn_tallies(knnreg.default(train, y, k, use.all = use.all), test))
}

knn_election <- function(fit, newdata) {
  votes <- knn_tallies(fit, newdata)
  classes <- levels(fit$learn$y)
  totals <- colSums(votes)
  winners <- drawing(rs_knn_winners, votes)
  dissent <- totals - votes[cbind(winners, seq_along(winners))]
  least <- fit$theDots[["l"]] %||% 0
  winners[is.na(totals) | (least > 0 & dissent > floor(fit$k) - least)] <- NA
  shares <- t(votes) / totals
  colnames(shares) <- classes
  list(class = new_factor(winners, classes), prob = shares)
}

# A column for each new row, which holds the votes of each class or the mean outcome.
knn_tallies <- function(fit, newdata) {
  fit <- unclass(fit)
  x <- knn_queries(fit$design, newdata)
  training <- fit$learn
  rows <- length(training$y)
  classes <- length(attr(training$y, "levels"))
  if (fit$k > rows) warn("`k` is %d, but there are only %d training rows.", as.integer(fit$k), rows)
  complete <- if (!all_finite(x)) complete.cases(x)
  if (length(complete)) {
    x <- x[complete, , drop = FALSE]
    check_finite_columns(x)
  }
  lottery <- if (!(fit$theDots[["use.all"]] %||% TRUE)) sample.int(.Machine$integer.max, 1L)
  check_search_room(training$X, x, 16 * classes, "The search for `newdata`")
  tallies <- native(rs_knn_tallies(
    native_dataset(training$X, training$y), native_features(x)$values, as.integer(fit$k),
    as.integer(lottery), threads_for(length(x), rows / 10)
  ))
  dim(tallies) <- c(max(classes, 1L), nrow(x))
  if (!length(complete)) {
    return(tallies)
  }
  tallies[, replace(cumsum(complete), !complete, NA), drop = FALSE]
}

knn_queries <- function(design, newdata) {
  wanted <- column_names(design$prototype)
  if (is.atomic(newdata) && is.vector(newdata)) {
    newdata <- if (length(wanted) == 1L) matrix(newdata) else t(newdata)
  }
  newdata <- as_predictors(newdata)
  # Training columns that came without names can only be matched by position.
  unnamed <- identical(wanted[1L], "V1") && identical(wanted, default_column_names(ncol(newdata)))
  if (unnamed && !all(wanted %in% colnames(newdata))) colnames(newdata) <- wanted
  apply_design(design, newdata)$x
}
