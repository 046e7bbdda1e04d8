# Predictions and outcomes as people have them, in the form that the kernels read.
# `args` holds the caller's names for the two, for messages.

# A data frame, matrix or array of one column stands for that column.
as_column <- function(x, arg) {
  if (is.atomic(x) && !is.null(x) && is.null(attr(x, "dim"))) {
    return(x)
  }
  if (is.data.frame(x) && length(x) == 1L) x <- x[[1L]]
  if (is.null(x) || !is.atomic(x) || length(x) != NROW(x)) {
    abort("`%s` must be a vector, not %s.", arg, describe(x))
  }
  if (!is.null(dim(x))) dim(x) <- NULL
  x
}

as_numbers <- function(x, arg) {
  if (is.double(x) && is.null(attributes(x))) {
    return(x)
  }
  x <- as_column(x, arg)
  if (!is.numeric(x) && !is.logical(x)) {
    abort("`%s` must be numeric, not %s.", arg, describe(x))
  }
  as.double(x)
}

check_same_length <- function(pred, obs, args) {
  if (length(pred) != length(obs)) {
    abort(
      "`%s` and `%s` must have the same length, not %.0f and %.0f.",
      args[1L], args[2L], length(pred), length(obs)
    )
  }
}

# A single prediction is a constant baseline, and a single outcome a constant target.
align_numbers <- function(pred, obs, args = c("pred", "obs")) {
  pred <- as_numbers(pred, args[1L])
  obs <- as_numbers(obs, args[2L])
  if (length(pred) == 1L) pred <- rep(pred, length(obs))
  if (length(obs) == 1L && length(pred)) obs <- rep(obs, length(pred))
  check_same_length(pred, obs, args)
  list(pred = pred, obs = obs)
}

# A factor. Logical vectors have both levels, whichever occur.
as_labels <- function(x, arg) {
  x <- as_column(x, arg)
  if (is.factor(x)) {
    return(x)
  }
  if (is.logical(x)) {
    return(new_factor(x + 1L, c("FALSE", "TRUE")))
  }
  encoded <- if (is.numeric(x) && !is.object(x)) native(rs_encode_labels(x))
  values <- encoded$values %||% sort(unique(x))
  if (is.numeric(x) && any(values != trunc(values))) {
    abort(
      "`%s` must hold class labels, not fractional numbers such as %s. %s", arg,
      format(values[values != trunc(values)][1L]), "Turn scores into classes with a threshold."
    )
  }
  labels <- if (is.numeric(x)) sprintf("%.0f", values + 0) else as.character(values)
  new_factor(encoded$codes %||% match(x, values), labels)
}

new_factor <- function(codes, levels) `attributes<-`(codes, list(levels = levels, class = "factor"))

# `x` with the new `levels`, of which its old ones are called `known_as`.
relabel <- function(x, levels, known_as = levels(x)) {
  if (identical(known_as, levels)) {
    return(new_factor(x, levels))
  }
  new_factor(match(known_as, levels)[unclass(x)], levels)
}

# Two factors with the same levels: the outcome's, then any others that were predicted. A factor's
# order of levels prevails over a plain vector's; two plain vectors give sorted levels.
align_labels <- function(pred, obs, args = c("pred", "obs")) {
  if (are_aligned(pred, obs)) {
    return(list(pred = pred, obs = obs))
  }
  pred <- as_column(pred, args[1L])
  obs <- as_column(obs, args[2L])
  check_same_length(pred, obs, args)
  declared <- c(is.factor(pred), is.factor(obs))
  numbered <- is.numeric(obs)
  pred <- as_labels(pred, args[1L])
  obs <- as_labels(obs, args[2L])
  spelled <- respell_labels(levels(pred), levels(obs))
  used <- tabulate(pred, nlevels(pred)) > 0L
  if (any(used)) check_labels_overlap(spelled, levels(obs), args)
  classes <- merge_classes(levels(obs), spelled[used | nlevels(obs) < 2L])
  if (!declared[2L]) {
    sorted <- classes[order(if (numbered) suppressWarnings(as.numeric(classes)) else classes)]
    classes <- if (declared[1L]) union(spelled, classes) else sorted
  }
  list(pred = relabel(pred, classes, spelled), obs = relabel(obs, classes))
}

# Small inputs spend their time in R, so this avoids generics such as levels().
are_aligned <- function(pred, obs) {
  inherits(pred, "factor") && inherits(obs, "factor") &&
    length(unclass(pred)) == length(unclass(obs)) &&
    identical(attr(pred, "levels"), attr(obs, "levels"))
}

# An outcome that merely lacks some of the `other` classes keeps their order, and so the first.
merge_classes <- function(known, other) {
  if (identical(intersect(other, known), known)) unique(other) else union(known, other)
}

# `labels` as `known` spells them, where they differ only in letter case or as TRUE does from 1.
respell_labels <- function(labels, known) {
  codings <- list(c("FALSE", "TRUE"), c("0", "1"))
  for (from in 1:2) {
    if (all(labels %in% codings[[from]]) && all(known %in% codings[[3L - from]])) {
      return(codings[[3L - from]][match(labels, codings[[from]])])
    }
  }
  found <- match_ignoring_case(labels, known)
  replace(labels, !is.na(found), known[found[!is.na(found)]])
}

# Labels of two different codings would score as all wrong.
check_labels_overlap <- function(predicted, known, args) {
  if (length(known) && !any(predicted %in% known) && length(predicted) + length(known) > 2L) {
    abort(
      "`%s` has the levels %s and `%s` has %s: they share none.",
      args[1L], quote_names(predicted), args[2L], quote_names(known)
    )
  }
}

# The positions of `wanted` among `classes`. Labels may be given as numbers or logicals.
locate_classes <- function(wanted, classes, arg) {
  if (!is.atomic(wanted) || !length(wanted)) {
    abort("`%s` must name a class, not %s.", arg, describe(wanted))
  }
  wanted <- as.character(wanted)
  found <- match(wanted, classes)
  if (anyNA(found)) found <- match(respell_labels(wanted, classes), classes)
  if (anyNA(found)) {
    abort(
      "`%s` must be among the levels %s, not %s.",
      arg, quote_names(classes, 10L), quote_names(wanted[is.na(found)])
    )
  }
  found
}

# The position of the positive class, by default the first.
locate_positive <- function(positive, classes, arg = "positive") {
  if (length(positive) > 1L) {
    abort("`%s` must be one class, not %s.", arg, describe(positive))
  }
  if (is.null(positive)) 1L else locate_classes(positive, classes, arg)
}

# The first of many classes is too arbitrary a default.
check_default_positive <- function(classes) {
  if (length(classes) > 2L) {
    abort(
      "The outcome has %d levels (%s), not two. Name one as `positive` to set it against the rest.",
      length(classes), quote_names(classes)
    )
  }
}

# `columns` is a list of factors and double vectors of one length.
warn_incomplete <- function(columns) {
  rows <- length(columns[[1L]])
  warn_left_out(native(rs_count_incomplete(columns, rows)), rows)
}

warn_left_out <- function(count, total, what = "rows") {
  if (count > 0) warn("%.0f of %.0f %s have missing values and were left out.", count, total, what)
}
