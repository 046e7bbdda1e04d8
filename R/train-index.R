# Resamples that the user supplies as `index` and `indexOut`.

user_splits <- function(control, source, groups) {
  total <- length(source$rows)
  train <- check_row_sets(control$index, "index")
  test <- check_row_sets(control$indexOut, "indexOut")
  if (length(train) && length(test) && length(train) != length(test)) {
    abort("`index` has %d resamples, but `indexOut` has %d.", length(train), length(test))
  }
  both <- map_user_rows(c(train, test), source, if (length(train)) "index" else "indexOut")
  test <- both[length(train) + seq_along(test)]
  train <- if (length(train)) both[seq_along(train)] else rows_outside(test, total)
  if (!length(test)) test <- default_held_out(train, total, control)
  empty <- which(!lengths(train) | !lengths(test))
  if (length(empty)) {
    abort("Resample %d of `index` has no rows to fit, or none left to score.", empty[1L])
  }
  if (!is.null(groups)) check_whole_groups(train, test, groups)
  list(train = name_resamples(train), test = test)
}

check_row_sets <- function(sets, arg) {
  if (is.matrix(sets)) sets <- asplit(sets, 2L)
  if (!is.null(sets) && (!is.list(sets) || !length(sets))) {
    abort("`%s` must be a list of row numbers for each resample, not %s.", arg, describe(sets))
  }
  lapply(sets, check_row_numbers, arg)
}

check_row_numbers <- function(rows, arg) {
  whole <- is.numeric(rows) && !anyNA(rows) && (is.integer(rows) || all(rows == trunc(rows)))
  if (!whole || min(rows, 1) < 1 || max(rows, 1) > .Machine$integer.max) {
    abort("`%s` must hold row numbers: whole, positive and not missing.", arg)
  }
  as.integer(rows)
}

# After `subset` or `na.action`, row numbers could mean the data as given or as shortened.
map_user_rows <- function(sets, source, arg) {
  sets <- lapply(sets, check_row_numbers, arg)
  kept <- length(source$rows)
  last <- max(vapply(sets, function(rows) max(rows, 0L), 0L))
  if (last > source$given) {
    abort("`%s` refers to row %d, but the data have %d rows.", arg, last, source$given)
  }
  if (identical(source$rows, seq_len(source$given))) {
    return(sets)
  }
  # Where only the last rows were dropped, both readings agree.
  if (last > kept || identical(source$rows, seq_len(kept))) {
    position <- match(seq_len(source$given), source$rows)
    return(lapply(sets, function(rows) position[rows][!is.na(position[rows])]))
  }
  if (length(unique(unlist(sets))) < kept) {
    abort(
      paste(
        "`subset` or `na.action` left %d of %d rows, and `%s` could count either.",
        "Remove those rows before you make `%s`."
      ),
      kept, source$given, arg, arg
    )
  }
  sets
}

default_held_out <- function(train, total, control) {
  if (control$method == "timeslice") {
    after <- function(rows) {
      ahead <- max(rows, 0L) + as.integer(control$gap) + seq_len(control$horizon)
      ahead[ahead <= total]
    }
    return(name_parts(lapply(train, after), "Testing"))
  }
  warn_odd_index(train, total)
  rows_outside(train, total)
}

warn_odd_index <- function(train, total) {
  sizes <- lengths(train)
  if (length(train) > 2L && sum(sizes) == total && !anyDuplicated(unlist(train))) {
    warn(paste(
      "`index` gives the rows to train on, but these look like held-out folds.",
      "Use `returnTrain = TRUE` in `createFolds()`."
    ))
  }
  if (!is.null(names(train)) && all(grepl("^Training[0-9]+$", names(train)))) {
    warn(paste(
      "`index` holds time slices, but without `indexOut` all other rows are scored, earlier ones",
      "too. Pass the slices' `test` as `indexOut`."
    ))
  }
}

check_whole_groups <- function(train, test, groups) {
  leaks <- function(inside, outside) any(groups$codes[outside] %in% groups$codes[inside])
  leaky <- which(mapply(leaks, train, test))
  if (length(leaky)) {
    abort("Resample %d of `index` has rows of one `group` on both sides.", leaky[1L])
  }
}

# Results are matched by resample name, so the names must differ.
name_resamples <- function(sets) {
  given <- names(sets)
  if (is.null(given) || anyNA(given) || !all(nzchar(given))) {
    return(name_parts(sets, "Resample"))
  }
  setNames(sets, make.unique(given))
}
