#' Turn factors into indicator columns
#'
#' `dummyVars()` learns from a formula and data how to encode factors, and `predict()` encodes any
#' data in the same way. Unlike [model.matrix()], it gives every level a column by default, and has
#' no intercept. Ordered factors get polynomial contrasts.
#'
#' `class2ind()` encodes one factor, and `contr.ltfr()` is the contrast function that keeps every
#' level.
#'
#' @section Differences from caret:
#' The values of character columns, and the parameters of terms such as `poly()`, are remembered, so
#' new data always give the same columns. `newdata` need not hold the outcome. A factor may have one
#' level. `class2ind()` keeps the row of a missing value.
#'
#' @param formula A formula, or its text. The left side is not encoded.
#' @param data,newdata A data frame or matrix.
#' @param sep What stands between a factor's name and its level. As in caret, it is not used for
#'   character and logical columns, in interactions, or after names that need backticks.
#' @param levelsOnly Whether the level alone names a column.
#' @param fullRank Whether to leave out the first level of each factor.
#' @param object The result of `dummyVars()`.
#' @param na.action What to do with incomplete rows. By default their indicators are missing.
#' @param x A factor, or for `print()` the result of `dummyVars()`.
#' @param drop2nd Whether two levels give just the indicator of the first.
#' @param n The levels, or their number.
#' @param contrasts,sparse Accepted as by every contrast function. The result is the same.
#' @param ... Not used.
#' @return `dummyVars()` returns a list with the formula `form`, its variables `vars`, the factors
#'   among them `facVars`, their levels `lvls`, and the `terms`. The others return a numeric matrix.
#' @examples
#' encoder <- dummyVars(breaks ~ ., warpbreaks)
#' predict(encoder, warpbreaks[c(1, 54), ])
#'
#' class2ind(factor(c("a", "b", "a")))
#' contr.ltfr(3)
#' @export
dummyVars <- function(formula, data, sep = ".", levelsOnly = FALSE, fullRank = FALSE, ...) {
  warn_unused(...)
  if (is.character(formula) && length(formula) == 1L) {
    caller <- parent.frame()
    formula <- tryCatch(as.formula(formula, caller), error = function(error) formula)
  }
  if (!inherits(formula, "formula")) {
    abort("`formula` must be a formula, not %s.", describe(formula))
  }
  if (!is.null(sep) && !(is.character(sep) && length(sep) == 1L)) {
    abort("`sep` must be one string or NULL, not %s.", describe(sep))
  }
  data <- as.data.frame(as_predictors(data))
  check_unique_names(if ("." %in% all.vars(formula)) names(data), "data")
  terms <- terms(formula, data = data)
  vars <- setdiff(c(all.vars(formula), all.vars(terms)), ".")
  check_unique_names(names(data)[names(data) %in% vars], "data")
  inputs <- delete.response(terms)
  absent <- setdiff(all.vars(inputs), names(data))
  absent <- absent[!vapply(absent, exists, NA, environment(formula))]
  if (length(absent)) abort("`data` lacks the column %s.", quote_names(absent))
  frame <- variable_frame(inputs, data, na.pass)
  categories <- .subset(frame, !bare_numbers(frame))
  columns <- .subset(data, vars[vars %in% names(data)])
  factors <- columns[vapply(columns, is.factor, NA)]
  object <- list(
    call = match.call(), form = formula, vars = vars,
    facVars = if (length(factors)) names(factors),
    lvls = if (length(factors)) lapply(factors, levels),
    sep = sep, terms = terms, levelsOnly = check_flag(levelsOnly), fullRank = check_flag(fullRank),
    encoding = list(
      terms = attr(frame, "terms"), inputs = intersect(all.vars(inputs), names(data)),
      levels = without_nulls(lapply(categories, indicator_levels))
    )
  )
  if (levelsOnly) check_distinct_levels(object$lvls[names(object$lvls) %in% names(frame)])
  structure(object, class = c("caretrs_dummyVars", "dummyVars"))
}

indicator_levels <- function(column) {
  if (is.character(column)) column <- factor(column)
  if (is.logical(column)) c("FALSE", "TRUE") else levels(column)
}

check_distinct_levels <- function(levels) {
  levels <- unlist(levels, use.names = FALSE)
  if (anyDuplicated(levels)) {
    shared <- quote_names(unique(levels[duplicated(levels)]))
    abort("`levelsOnly = TRUE` needs distinct levels, but several factors have %s.", shared)
  }
}

#' @rdname dummyVars
#' @export
predict.caretrs_dummyVars <- function(object, newdata, na.action = na.pass, ...) {
  warn_unused(...)
  if (missing(newdata)) abort("`newdata` is needed.")
  object <- unclass(object)
  encoding <- object$encoding
  newdata <- as.data.frame(as_predictors(newdata))
  columns <- setNames(.subset(newdata, locate_columns(newdata, encoding$inputs)), encoding$inputs)
  newdata <- new_frame(columns, row_names = .row_names_info(newdata, 0L))
  frame <- variable_frame(encoding$terms, newdata, na.action)
  indicator_matrix(encoding$terms, encode_frame(frame, encoding, object$fullRank), object)
}

#' @rdname dummyVars
#' @export
print.caretrs_dummyVars <- function(x, ...) {
  cat("Dummy Variable Object\n\nFormula: ")
  print(x$form)
  cat(length(x$vars), " variables, ", length(x$facVars), " factors\n", sep = "")
  if (x$levelsOnly) {
    cat("Factor variable names will be removed\n")
  } else if (!is.null(x$sep)) {
    cat("Variables and levels will be separated by '", x$sep, "'\n", sep = "")
  }
  cat(if (x$fullRank) "A full rank" else "A less than full rank", "encoding is used\n")
  invisible(x)
}

#' @rdname dummyVars
#' @export
contr.ltfr <- function(n, contrasts = TRUE, sparse = FALSE) {
  if (length(n) < 2L) n <- seq_len(check_count(n, 2L))
  identity_contrasts(n)
}

identity_contrasts <- function(levels) {
  count <- length(levels)
  if (count > 100L) check_size(8 * count^2, sprintf("A column for each of %d levels", count))
  labels <- as.character(levels)
  # On a few levels, diag() takes longer to check its arguments than this does to finish.
  period <- c(1, rep_len(0, count))
  `dimnames<-`(`dim<-`(rep_len(period, count^2), c(count, count)), list(labels, labels))
}

#' @rdname dummyVars
#' @export
class2ind <- function(x, drop2nd = FALSE) {
  if (is.character(x) || is.logical(x)) x <- factor(x)
  if (!is.factor(x)) abort("`x` must be a factor, not %s.", describe(x))
  check_size(8 * length(x) * nlevels(x), "A column for each level of `x`")
  indicators <- bind_columns(list(x), length(x), list(identity_contrasts(levels(x))))
  dimnames(indicators) <- list(seq_along(x), levels(x))
  if (check_flag(drop2nd) && nlevels(x) == 2L) indicators[, 1L] else indicators
}
