# What the splits share: reading the outcome, forming strata, and naming the results.

# An outcome or group column as a plain vector or factor.
split_vector <- function(y, arg = deparse1(substitute(y)), min_length = 2L) {
  force(arg)
  if (inherits(y, "Surv")) y <- unclass(y)[, 1L]
  if (inherits(y, "POSIXlt")) y <- as.POSIXct(y)
  if (NCOL(y) > 1L) abort("`%s` must be one column, but it has %d.", arg, NCOL(y))
  y <- as_column(y, arg)
  if (is.raw(y) || is.complex(y)) abort("`%s` must hold numbers or labels.", arg)
  if (length(y) < min_length) {
    abort("`%s` must have at least %d values, but it has %d.", arg, min_length, length(y))
  }
  # The strata and one split take about this much.
  check_size(24 * length(y), sprintf("Splitting `%s`", arg))
  y
}

# For the splits that use nothing of `y` but its number of rows.
split_length <- function(y, min_length = 1L) {
  if (is.function(y) || is.environment(y) || NROW(y) < min_length) {
    abort("`y` must have at least %d value(s) or row(s), not %s.", min_length, describe(y))
  }
  check_count(NROW(y), arg = "length(y)")
}

# The classes of `y`, or its bins between `breaks` quantiles: a code for each row, and for each code
# its label and its turn in the draws. caret's folds take turns `by_label`, in the locale's order.
stratify <- function(y, breaks = 5L, by_label = FALSE) {
  strata <- if (is.numeric(y)) quantile_strata(as.double(y), breaks) else class_strata(y)
  turns <- seq_along(strata$labels)
  if (by_label) turns[order(strata$labels)] <- turns
  c(strata, list(turns = turns))
}

class_strata <- function(y) {
  if (is.factor(y)) {
    return(list(codes = y, labels = levels(y)))
  }
  values <- sort(unique(y))
  list(codes = match(y, values), labels = as.character(values))
}

quantile_strata <- function(y, count) {
  breaks <- native(rs_quantiles(y, seq(0, 1, length.out = count)))
  breaks <- sort(unique(breaks))
  if (length(breaks) <= 2L) {
    return(list(codes = native(rs_bins(y, numeric())), labels = "all"))
  }
  list(
    codes = native(rs_bins(y, breaks[-c(1L, length(breaks))])),
    labels = levels(cut(numeric(), breaks, include.lowest = TRUE))
  )
}

# Most outcomes show a third value early, which spares a pass over them all.
has_two_values <- function(y) {
  length(unique(na.omit(utils::head(y, 100L)))) <= 2L && length(unique(y[!is.na(y)])) == 2L
}

# Quantiles do not stratify a 0/1 outcome. `part_sums(flags)` counts the flagged rows in each part.
warn_unstratified <- function(y, part_sums) {
  if (!is.numeric(y) || !has_two_values(y)) {
    return(invisible())
  }
  values <- range(y, na.rm = TRUE)
  if (!all(part_sums(y %in% values[1L]) & part_sums(y %in% values[2L]))) {
    warn(paste(
      "`y` is numeric with two values, and a part of the split lacks one of them.",
      "Use `factor(y)` to stratify by class."
    ))
  }
}

# "Fold01", "Fold02", ...: padded so that the names sort.
numbered <- function(prefix, numbers) {
  sprintf(paste0(prefix, "%0", nchar(max(numbers, 0L)), "d"), numbers)
}

name_parts <- function(parts, prefix) setNames(parts, numbered(prefix, seq_along(parts)))

# Samples of equal length as a named list, or as the columns of a matrix.
as_samples <- function(samples, list) {
  samples <- name_parts(samples, "Resample")
  if (list) samples else do.call(cbind, samples)
}

# For each set of rows, the others of `1:total`.
complements <- function(sets, total) native(rs_complements(sets, total))
