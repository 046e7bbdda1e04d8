#' Split whole groups into folds
#'
#' When several rows come from one patient, site or session, a model must be scored on groups that
#' it has not seen. `createGroupFolds()` gives folds of whole groups, balanced in size and, given
#' `y`, in classes. `groupKFold()` is caret's function: it draws each group's fold independently, so
#' its folds can be very uneven. [trainControl()] takes a `group` directly.
#'
#' @section Differences from caret:
#' `groupKFold()` always gives `k` folds. It keeps caret's draw when that has `k`; otherwise each
#' empty fold takes a group from the fullest one.
#'
#' @param group A label for each row, with no missing values.
#' @param k The number of folds, from 2 to the number of groups.
#' @param y Optionally, the outcome to stratify by.
#' @inheritParams createFolds
#' @return A named list of sorted row numbers. Those of `groupKFold()` are training rows.
#' @examples
#' set.seed(1)
#' folds <- createGroupFolds(ChickWeight$Chick, k = 5, y = ChickWeight$Diet)
#' sapply(folds, function(rows) table(ChickWeight$Diet[rows]))
#'
#' lengths(groupKFold(ChickWeight$Chick, k = 5))
#' @export
createGroupFolds <- function(group, k = 10, y = NULL, returnTrain = FALSE) {
  if (!is.null(y)) y <- split_vector(y)
  groups <- read_groups(group, if (!is.null(y)) length(y))
  returnTrain <- check_flag(returnTrain)
  k <- check_fold_count(k, groups, returnTrain)
  fold_rows(balanced_parts(groups, y, rep(1 / k, k)), k, returnTrain)
}

#' @rdname createGroupFolds
#' @export
groupKFold <- function(group, k = length(unique(group))) {
  groups <- read_groups(group)
  k <- check_fold_count(if (missing(k)) groups$count else k, groups)
  fold_rows(drawing(rs_group_folds, groups$count, k)[groups$codes], k, training = TRUE)
}

# Numbers the groups in order of appearance.
read_groups <- function(group, rows = NULL, at_least = 2L) {
  group <- split_vector(group)
  if (!is.null(rows) && length(group) != rows) {
    abort("`group` has %d values, but there are %d rows.", length(group), rows)
  }
  if (anyNA(group)) {
    abort("`group` has missing values, the first in row %d.", which(is.na(group))[1L])
  }
  values <- unique(group)
  if (length(values) < at_least) {
    abort("`group` must have at least %d groups, but it has %d.", at_least, length(values))
  }
  list(codes = match(group, values), count = length(values))
}

check_fold_count <- function(k, groups, training = TRUE) {
  k <- check_count(k, 2L)
  if (k > groups$count) {
    abort("`k` is %d, but %d groups make at most as many folds.", k, groups$count)
  }
  if (training) check_size(4 * length(groups$codes) * k, "`k` training sets of `group`")
  k
}

# Each row's part, such that groups stay whole and each part gets near its share of each stratum.
balanced_parts <- function(groups, y, shares) {
  strata <- stratify(y %||% logical(length(groups$codes)))
  check_room(20 * length(groups$codes) + 140 * groups$count, "Balancing the groups of `group`")
  drawing(rs_balance_groups, strata, groups$codes, groups$count, shares)[groups$codes]
}

# Turns sets of group numbers into sets of rows.
rows_of_groups <- function(sets, groups) {
  members <- native(rs_part_rows(groups$codes, groups$count, FALSE))
  lapply(sets, function(set) sort(unlist(members[set])))
}
