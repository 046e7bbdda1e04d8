#' Compare the distributions in two splits
#'
#' A test set only speaks for data like itself. `compareSplits()` measures, column by column, how
#' far two data frames differ, so that a skewed split or a drift over time shows before modelling.
#'
#' Numbers, dates and times get the Kolmogorov-Smirnov distance: the largest gap between the two
#' cumulative distributions. Factors, text and logical values get the total variation distance, the
#' share of rows that would have to change category, and Pearson's chi-square test. Both distances
#' run from 0 to 1. Missing values are counted apart. With many rows even a trivial distance is
#' significant, so read the distance first.
#'
#' @param a,b Data frames or matrices. Columns are matched by name; those in only one of them are
#'   left out, with a warning.
#' @param x The result of `compareSplits()`.
#' @param top The number of columns to show, those that differ most first.
#' @param digits The significant digits to print.
#' @param ... Passed to [print.data.frame()] or [lattice::dotplot()].
#' @return A data frame with a row for each column: its name (`column`), its `type`, the
#'   `distance`, its `p.value`, that p-value with Holm's adjustment (`p.adjusted`), the shares of
#'   missing values (`missingA`, `missingB`), and the share of `b` in categories that `a` lacks
#'   (`unseen`). A column without values on one side has `NA`. `plot()` gives a lattice plot.
#' @examples
#' spring <- airquality$Month <= 6
#' drift <- compareSplits(airquality[spring, 1:4], airquality[!spring, 1:4])
#' drift
#' plot(drift)
#' @export
compareSplits <- function(a, b) {
  a <- check_split(a, "a")
  b <- check_split(b, "b")
  found <- match_ignoring_case(names(a), names(b))
  shared <- which(!is.na(found))
  if (!length(shared)) abort("`a` and `b` have no column names in common.")
  alone <- c(names(a)[-shared], names(b)[-found[shared]])
  if (length(alone)) warn("Left out, as only one of `a` and `b` has them: %s.", quote_names(alone))
  rows <- unname(Map(compare_column, a[shared], b[found[shared]], names(a)[shared]))
  result <- new_frame(lapply(setNames(nm = names(rows[[1L]])), function(field) {
    unlist(lapply(rows, `[[`, field))
  }))
  result$p.adjusted <- p.adjust(result$p.value, "holm")
  structure(result, class = c("caretrs_compareSplits", "data.frame"))
}

check_split <- function(x, arg) {
  x <- as.data.frame(as_predictors(x, arg))
  if (!nrow(x)) abort("`%s` has no rows.", arg)
  check_unique_names(names(x), arg)
  x
}

compare_column <- function(a, b, name) {
  type <- unique(c(column_type(a, name), column_type(b, name)))
  if (length(type) > 1L) abort("Column `%s` is %s in `a` but %s in `b`.", name, type[1L], type[2L])
  row <- list(
    column = name, type = type %||% "empty", distance = NA_real_, p.value = NA_real_,
    p.adjusted = NA_real_, missingA = mean(is.na(a)), missingB = mean(is.na(b)), unseen = NA_real_
  )
  if (row$missingA == 1 || row$missingB == 1) {
    return(row)
  }
  if (inherits(a, "difftime")) units(b) <- units(a)
  measure <- if (type == "categorical") categorical_gap else numeric_gap
  utils::modifyList(row, measure(a[!is.na(a)], b[!is.na(b)]))
}

# NULL for a column of nothing but NA, which is read from a file as logical whatever it stands for.
column_type <- function(x, name) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (NCOL(x) > 1L || !typeof(x) %in% c("logical", "integer", "double", "character")) {
    abort("Column `%s` must hold numbers, dates or categories, not %s.", name, describe(x))
  }
  if (all(is.na(x))) {
    return(NULL)
  }
  kinds <- c(
    categorical = is.factor(x) || is.character(x) || is.logical(x), date = inherits(x, "Date"),
    time = inherits(x, "POSIXct"), duration = inherits(x, "difftime"), numeric = TRUE
  )
  names(kinds)[kinds][1L]
}

numeric_gap <- function(a, b) {
  a <- as.double(a)
  b <- as.double(b)
  check_room(8 * length(a) + 8 * length(b), "Comparing `a` and `b`")
  distance <- native(rs_kolmogorov_smirnov(a, b))
  sizes <- as.double(c(length(a), length(b)))
  exact <- prod(sizes) < 10000
  # Only the ties matter, and R 4.2 fails on ties between infinite values.
  ranks <- if (exact) rank(c(a, b))
  p_value <- psmirnov(distance, sizes, z = ranks, exact = exact, lower.tail = FALSE)
  list(distance = distance, p.value = min(1, max(0, p_value)))
}

categorical_gap <- function(a, b) {
  samples <- list(as.character(a), as.character(b))
  labels <- unique(unlist(samples))
  counts <- lapply(samples, function(x) as.double(tabulate(match(x, labels), length(labels))))
  gap <- native(rs_category_gap(counts[[1L]], counts[[2L]]))
  list(
    distance = gap$distance,
    p.value = pchisq(gap$chi_square, max(1L, length(labels) - 1L), lower.tail = FALSE),
    unseen = sum(counts[[2L]][counts[[1L]] == 0]) / length(b)
  )
}

most_different <- function(x, top) {
  x <- as.data.frame(x)
  x[utils::head(order(-x$distance), check_count(top)), , drop = FALSE]
}

#' @rdname compareSplits
#' @export
print.caretrs_compareSplits <- function(x, top = 20L, digits = 3L, ...) {
  # A selection of the columns is a plain table.
  if (!all(c("distance", "p.adjusted") %in% names(x))) {
    return(NextMethod())
  }
  cat(sprintf(
    "Distance between two splits, from 0 (alike) to 1 (apart)\n%s: %d of %d\n\n",
    "Columns that differ at the 5% level, adjusted", sum(x$p.adjusted < 0.05, na.rm = TRUE), nrow(x)
  ))
  shown <- most_different(x, top)
  for (name in intersect(c("p.value", "p.adjusted"), names(x))) {
    shown[[name]] <- vapply(shown[[name]], format.pval, "", digits = digits, eps = 1e-10)
  }
  print(shown, digits = digits, row.names = FALSE, ...)
  if (nrow(x) > nrow(shown)) cat(sprintf("... and %d more columns\n", nrow(x) - nrow(shown)))
  invisible(x)
}

#' @rdname compareSplits
#' @export
plot.caretrs_compareSplits <- function(x, top = 30L, ...) {
  shown <- most_different(x, top)
  shown$column <- factor(shown$column, rev(shown$column))
  verdict <- factor(shown$p.adjusted < 0.05, c(FALSE, TRUE), c("may be chance", "differs at 5%"))
  defaults <- list(
    data = shown, groups = verdict, xlab = "Distance between the splits",
    xlim = c(-0.04, 1.04) * max(shown$distance, 0.1, na.rm = TRUE),
    par.settings = list(superpose.symbol = list(pch = c(1L, 19L))),
    auto.key = list(columns = 2L, space = "top")
  )
  trellis_plot(dotplot, c(column ~ distance, defaults), ...)
}
