#' Balance classes by sampling rows
#'
#' `downSample()` draws from each class, without replacement, as many rows as the smallest class
#' has. `upSample()` keeps every row and adds draws, with replacement, until each class has as many
#' as the largest.
#'
#' Balance training rows only. For resampled estimates that stay honest, use the `sampling` argument
#' of `trainControl()`.
#'
#' @section Differences from caret:
#' Classes may be given as text, logical values or whole numbers. A level without rows is ignored,
#' where caret down-samples every class to nothing. A predictor called `y` is like any other.
#'
#' @param x A data frame, matrix or vector of predictors.
#' @param y The class of each row.
#' @param list Whether to return the predictors and the classes apart.
#' @param yname The name of the class column, unless `list` is `TRUE`.
#' @return A data frame, sorted by class, or a list of the data frame `x` and the factor `y`.
#' @examples
#' set.seed(1)
#' gears <- factor(mtcars$gear)
#' table(downSample(mtcars[1:3], gears)$Class)
#' table(upSample(mtcars[1:3], gears)$Class)
#' @export
downSample <- function(x, y, list = FALSE, yname = "Class") balance(x, y, "down", list, yname)

#' @rdname downSample
#' @export
upSample <- function(x, y, list = FALSE, yname = "Class") balance(x, y, "up", list, yname)

balance <- function(x, y, direction, list, yname) {
  if (is.atomic(x) && !is.null(x) && is.null(dim(x))) x <- data.frame(x = x)
  x <- as.data.frame(as_predictors(x), stringsAsFactors = TRUE)
  y <- classes_of_rows(y, nrow(x))
  if (!is.character(yname) || length(yname) != 1L || is.na(yname)) {
    abort("`yname` must be one name, not %s.", describe(yname))
  }
  rows <- balance_rows(y, direction)
  x <- take_rows(x, rows)
  y <- unname(y[rows])
  if (check_flag(list)) list(x = x, y = y) else new_frame(c(x, setNames(list(y), yname)))
}

# The rows that balance the factor `y`, class by class. `direction` is "down" or "up".
balance_rows <- function(y, direction) {
  classes <- split.default(seq_along(y), y)
  classes <- classes[lengths(classes) > 0L]
  sizes <- range(lengths(classes))
  draw <- switch(direction,
    down = function(rows) rows[sample.int(length(rows), sizes[1L])],
    up = function(rows) c(rows, rows[sample.int(length(rows), sizes[2L] - length(rows), TRUE)])
  )
  unlist(lapply(classes, draw), use.names = FALSE)
}
