# Square tables of counts: predictions in rows, the truth in columns.

# `pair` comes from align_labels().
tabulate_labels <- function(pair, dnn = NULL) {
  new_count_table(count_labels(pair), attr(pair$obs, "levels"), dnn)
}

count_labels <- function(pair) {
  rows <- length(unclass(pair$obs))
  counts <- count_confusions(pair$pred, pair$obs, rows)
  if (sum(counts) < rows) warn_left_out(rows - sum(counts), rows)
  counts
}

new_count_table <- function(counts, classes, dnn = NULL) {
  labels <- list(classes, classes)
  names(labels) <- dnn
  `attributes<-`(counts, list(dim = rep(length(classes), 2L), dimnames = labels, class = "table"))
}

check_dnn <- function(dnn) {
  if (!is.null(dnn) && length(dnn) != 2L) {
    abort("`dnn` must be two names, not %s.", describe(dnn))
  }
  if (!is.null(dnn)) as.character(dnn)
}

# Some models predict their classes as a matrix of one column.
as_labels_or_counts <- function(data) if (ncol(data) == 1L) data[, 1L] else as_count_table(data)

# A table or matrix with the same classes, in the same order, in its rows and columns.
as_count_table <- function(x) {
  if (length(dim(x)) != 2L || !is.numeric(x)) {
    abort("`data` must be a two-way table of counts, not %s.", describe(x))
  }
  # Without its class, the table spares each function below a search for methods.
  x <- unclass(x)
  if (length(x) && (anyNA(x) || min(x) < 0 || !is.finite(sum(x, 0)))) {
    abort("The counts in `data` must be finite and not negative.")
  }
  x <- label_counts(x)
  labels <- attr(x, "dimnames")
  if (identical(labels[[1L]], labels[[2L]])) {
    return(new_count_table(x, labels[[2L]], names(labels)))
  }
  rownames(x) <- respell_labels(rownames(x), colnames(x))
  check_labels_overlap(rownames(x), colnames(x), c("rownames(data)", "colnames(data)"))
  widen_counts(x, merge_classes(colnames(x), rownames(x)))
}

label_counts <- function(x) {
  labels <- attr(x, "dimnames")
  if (is.null(labels[[1L]]) || is.null(labels[[2L]])) {
    if (nrow(x) != ncol(x)) {
      abort("`data` must be square or have row and column names, but is %d x %d.", nrow(x), ncol(x))
    }
    classes <- rownames(x) %||% colnames(x) %||% rownames(provideDimnames(x))
    x <- new_count_table(x, classes, names(dimnames(x)))
  }
  for (classes in attr(x, "dimnames")) {
    repeated <- anyDuplicated.default(classes)
    if (repeated) abort("`data` has the class %s twice.", quote_names(classes[repeated]))
  }
  x
}

# `x` laid out over `classes`, with zeros for those it lacks.
widen_counts <- function(x, classes) {
  wide <- new_count_table(integer(length(classes)^2), classes, names(dimnames(x)))
  wide[match(rownames(x), classes), match(colnames(x), classes)] <- x
  wide
}

table_classes <- function(counts) check_two_or_more(attr(counts, "dimnames")[[1L]])

check_two_or_more <- function(classes) {
  if (length(classes) < 2L) {
    found <- if (length(classes)) paste("only", quote_names(classes)) else "none"
    abort("There must be at least two class levels, but the data have %s.", found)
  }
  classes
}

# `by_class` has a row for each of the classes `wanted`, at the corresponding `prevalence`.
table_statistics <- function(counts, wanted, prevalence = NULL, beta = 1) {
  table_classes(counts)
  statistics <- native(rs_table_statistics(unclass(counts) + 0, wanted, prevalence, beta))
  dimnames(statistics$by_class) <- list(NULL, class_statistic_names)
  statistics
}

check_probabilities <- function(x, arg = deparse1(substitute(x))) {
  if (!is.numeric(x) || !length(x) || !isTRUE(all(x >= 0 & x <= 1))) {
    abort("`%s` must hold numbers from 0 to 1, not %s.", arg, describe(x))
  }
  as.double(x)
}

# The Clopper-Pearson 95% interval of a proportion.
binomial_interval <- function(successes, trials) {
  list(
    lower = qbeta(0.025, successes, trials - successes + 1),
    upper = qbeta(0.975, successes + 1, trials - successes)
  )
}
