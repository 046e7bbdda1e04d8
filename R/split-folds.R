#' Split rows into folds
#'
#' `createFolds()` gives stratified folds for cross-validation, and `createMultiFolds()` the
#' training rows of several such splits. From the same seed both give caret's rows, and leave the
#' random stream where caret leaves it. Strata are those of [createDataPartition()].
#'
#' @section Differences from caret:
#' There are always `k` folds, or one per row if there are fewer rows. Where caret's draw leaves a
#' fold empty, that fold takes a row from the fullest one.
#'
#' @inheritParams createDataPartition
#' @param k The number of folds, at least 2.
#' @param list Whether to return a list. Otherwise a vector gives each row's fold.
#' @param returnTrain Whether to list the rows outside each fold, as `trainControl(index =)` needs.
#' @param times The number of repeats.
#' @return A named list of sorted row numbers, or a vector of fold numbers.
#' @seealso [createGroupFolds()] for rows that belong together, [createTimeSlices()] for series.
#' @examples
#' set.seed(1)
#' createFolds(mtcars$mpg, k = 4)
#' names(createMultiFolds(iris$Species, k = 3, times = 2))
#' @export
createFolds <- function(y, k = 10, list = TRUE, returnTrain = FALSE) {
  y <- split_vector(y)
  k <- min(check_count(whole_part(k), 2L, arg = "k"), length(y))
  list <- check_flag(list)
  returnTrain <- check_flag(returnTrain)
  if (k == length(y)) {
    return(if (list) single_row_folds(k, returnTrain) else seq_len(k))
  }
  if (list && returnTrain) check_size(4 * length(y) * k, "`k` training sets of `y`")
  breaks <- min(max(length(y) %/% k, 2L), 5L)
  folds <- drawing(rs_stratified_folds, stratify(y, breaks, by_label = TRUE), k)
  warn_unstratified(y, function(flags) tabulate(folds[flags], k))
  if (list) fold_rows(folds, k, returnTrain) else folds
}

#' @rdname createFolds
#' @export
createMultiFolds <- function(y, k = 10, times = 5) {
  y <- split_vector(y)
  k <- min(check_count(whole_part(k), 2L, arg = "k"), length(y))
  times <- check_count(times)
  check_size((4 * length(y) + 100) * k * times, "`times` repeats of `k` training sets of `y`")
  repeat_folds(times, function() createFolds(y, k, returnTrain = TRUE))
}

repeat_folds <- function(times, draw) {
  repeats <- lapply(numbered(".Rep", seq_len(times)), function(suffix) {
    folds <- draw()
    setNames(folds, paste0(names(folds), suffix))
  })
  unlist(repeats, recursive = FALSE)
}

# From each row's fold to each fold's rows. No fold may be empty.
fold_rows <- function(folds, k, training) {
  name_parts(native(rs_part_rows(folds, k, training)), "Fold")
}

single_row_folds <- function(rows, training) {
  check_size(400 * rows, "A fold for each row of `y`")
  name_parts(if (training) native(rs_leave_one_out(rows)) else as.list(seq_len(rows)), "Fold")
}
