# The resampling schemes. Each has:
#   split(y, control, groups)  the training rows of each resample, or list(train, test)
#   label(control, count)      its description, given the number of resamples
#   number, repeats, folds     defaults for trainControl(), and whether `number` counts folds
#   apparent                   whether it also fits and scores all rows
#   estimate                   how it corrects the mean of the held-out metrics, if at all
#   pooled, adaptive           whether predictions are scored together; whether candidates race
schemes <- function() the$schemes <- the$schemes %||% describe_schemes()

describe_schemes <- function() {
  boot <- list(split = split_bootstrap, number = 25, label = function(control, count) {
    sprintf("Bootstrapped (%d reps)", count)
  })
  corrected <- function(estimate) c(boot, apparent = TRUE, estimate = estimate)
  repeated <- list(
    split = split_repeated_folds, number = 10, repeats = 1, folds = TRUE, label = label_repeats
  )
  holdouts <- list(split = split_holdouts, number = 25, label = function(control, count) {
    percent <- round(control$p * 100, 1)
    sprintf("Repeated Train/Test Splits Estimated (%d reps, %s%%)", count, percent)
  })
  racing <- function(scheme, prefix) {
    label <- scheme$label
    scheme$label <- function(control, count) paste(prefix, label(control, count))
    c(scheme, adaptive = TRUE)
  }
  plain <- function(split, text, ...) {
    list(split = split, number = 25, label = function(control, count) text, ...)
  }
  list(
    boot = boot,
    boot632 = corrected(estimate_632),
    boot632plus = corrected(estimate_632_plus),
    optimism_boot = c(corrected(estimate_optimism), optimism = TRUE),
    boot_all = c(corrected(estimate_all), optimism = TRUE),
    cv = list(split = split_folds, number = 10, folds = TRUE, label = function(control, count) {
      sprintf("Cross-Validated (%d fold)", count)
    }),
    repeatedcv = repeated,
    `5x2cv` = repeated,
    LOOCV = plain(split_singly, "Leave-One-Out Cross-Validation", pooled = TRUE),
    LOGO = plain(split_each_group, "Leave-One-Group-Out Cross-Validation"),
    LGOCV = holdouts,
    timeslice = list(split = split_time, number = 25, label = label_time),
    adaptive_cv = racing(repeated, "Adaptively"),
    adaptive_boot = racing(boot, "Adaptively"),
    adaptive_LGOCV = racing(holdouts, "Adaptive"),
    oob = plain(function(y, control, groups) NULL, "Out of Bag Resampling"),
    apparent = plain(split_nothing, "Apparent"),
    none = plain(function(y, control, groups) list(Resample1 = seq_along(y)), "None")
  )
}

# Folds that the user supplied need not agree with `number` and `repeats`.
label_repeats <- function(control, count) {
  repeats <- control$repeats
  if (!isTRUE(control$number * repeats == count)) {
    repeats <- length(unique(sub("^.*(\\.Rep[0-9]+)$|.*", "\\1", names(control$index))))
  }
  sprintf("Cross-Validated (%s fold, repeated %d times)", format(count / repeats), repeats)
}

label_time <- function(control, count) {
  sprintf(
    "Rolling Forecasting Origin Resampling (%s held-out with %s fixed window%s)",
    control$horizon, if (control$fixedWindow) "a" else "no",
    if (isTRUE(control$gap > 0)) sprintf(" and a gap of %d", control$gap) else ""
  )
}

split_bootstrap <- function(y, control, groups) {
  count <- check_count(control$number, arg = "number")
  check_size(4 * length(y) * count, "`number` samples")
  if (is.null(groups)) {
    return(createResample(y, count))
  }
  rows_of_groups(createResample(seq_len(groups$count), count), groups)
}

split_folds <- function(y, control, groups) {
  check_count(control$number, 2L, arg = "number")
  if (is.null(groups)) {
    return(createFolds(y, control$number, returnTrain = TRUE))
  }
  if (control$number > groups$count) {
    abort("`number` is %d, but `group` has only %d groups.", control$number, groups$count)
  }
  createGroupFolds(groups$codes, control$number, y, returnTrain = TRUE)
}

split_repeated_folds <- function(y, control, groups) {
  repeats <- check_count(control$repeats, arg = "repeats")
  check_size((4 * length(y) + 100) * control$number * repeats, "`number` folds and `repeats`")
  repeat_folds(repeats, function() split_folds(y, control, groups))
}

split_holdouts <- function(y, control, groups) {
  check_size(4 * length(y) * check_count(control$number, arg = "number"), "`number` samples")
  if (is.null(groups)) {
    return(createDataPartition(y, control$number, control$p))
  }
  draw <- function(i) createHoldout(y, c(control$p, 1 - control$p), groups$codes)$train
  name_parts(lapply(seq_len(control$number), draw), "Resample")
}

split_singly <- function(y, control, groups) {
  if (!is.null(groups)) {
    return(split_each_group(y, control, groups))
  }
  held_out <- name_parts(as.list(seq_along(y)), "Resample")
  list(train = single_row_folds(length(y), training = TRUE), test = held_out, singly = TRUE)
}

split_nothing <- function(y, control, groups) {
  if (!is.null(groups)) abort("The scheme \"apparent\" holds out no `group`. Use \"cv\".")
  list(train = list(all = seq_along(y)), test = list(all = seq_along(y)))
}

split_each_group <- function(y, control, groups) {
  if (is.null(groups)) abort("The scheme \"LOGO\" needs `group` in `trainControl()`.")
  check_size(4 * length(y) * groups$count, "Leaving out each `group`")
  fold_rows(groups$codes, groups$count, training = TRUE)
}

split_time <- function(y, control, groups) {
  if (!is.null(groups) && is.unsorted(groups$codes)) {
    abort("For time slices the rows of each `group` must be adjacent. Sort the data by time.")
  }
  slices <- createTimeSlices(
    seq_len(groups$count %||% length(y)),
    control$initialWindow, control$horizon, control$fixedWindow, control$skip, control$gap
  )
  if (is.null(groups)) {
    return(slices)
  }
  last <- cumsum(tabulate(groups$codes))
  first <- c(1L, last + 1L)
  lapply(slices, lapply, function(slice) first[slice[1L]]:last[slice[length(slice)]])
}
