# The matrix behind dummyVars(). Most formulas only list columns, and are spared model.matrix().

# Gives each column the levels that it had in training, and its contrasts.
encode_frame <- function(frame, encoding, full_rank) {
  columns <- unclass(frame)
  kinds <- attr(encoding$terms, "dataClasses")
  for (j in which(!bare_numbers(columns) | names(columns) %in% names(encoding$levels))) {
    name <- names(columns)[j]
    levels <- encoding$levels[[name]]
    columns[[j]] <- encode_column(columns[[j]], name, levels, kinds[[name]], full_rank)
  }
  `class<-`(columns, "data.frame")
}

encode_column <- function(column, name, levels, kind, full_rank) {
  if (is.null(levels)) {
    if (is.logical(column)) column <- column + 0
    if (is.factor(column) || is.character(column)) abort("Column `%s` must be numeric.", name)
    return(column)
  }
  known <- attr(column, "levels")
  codes <- if (is.factor(column)) match(known, levels)[column] else match(column, levels)
  unseen <- if (anyNA(codes)) unique(column[is.na(codes) & !is.na(column)])
  if (length(unseen)) abort("Column `%s` has the new level %s.", name, quote_names(unseen))
  contrasts <- if (kind == "ordered" && length(levels) > 1L) {
    contr.poly(length(levels))
  } else {
    identity_contrasts(levels)[, seq_along(levels) > full_rank, drop = FALSE]
  }
  `attr<-`(new_factor(codes, levels), "contrasts", contrasts)
}

# model.matrix() without the intercept, and with the names that `object` asks for.
indicator_matrix <- function(terms, frame, object) {
  labels <- attr(terms, "term.labels")
  # Interactions can only widen the matrix, which model.matrix() makes twice.
  widths <- lengths(lapply(unclass(frame), attr, "levels"))
  check_room(16 * nrow(frame) * sum(widths + 1), "The dummy columns of `newdata`")
  columns <- .subset(frame, match(labels, rownames(attr(terms, "factors"))))
  codings <- lapply(columns, attr, "contrasts")
  parts <- lapply(codings, function(coding) if (is.null(coding)) "" else colnames(coding))
  listed <- length(labels) && attr(terms, "intercept") == 1L && all(attr(terms, "order") == 1L)
  if (listed && are_simple_columns(columns)) {
    x <- bind_columns(columns, nrow(frame), codings)
    labels <- rep(labels, lengths(parts))
    names <- paste0(labels, unlist(parts, use.names = FALSE))
  } else {
    check_contrasts(frame)
    x <- model.matrix(terms, frame)
    labels <- labels[attr(x, "assign")]
    x <- x[, attr(x, "assign") > 0L, drop = FALSE]
    names <- colnames(x)
  }
  dimnames(x) <- list(attr(frame, "row.names"), indicator_names(names, labels, object))
  x
}

# Contrasts without a column make model.matrix() write past its memory.
check_contrasts <- function(frame) {
  is_lone <- function(column) is.factor(column) && !length(attr(column, "contrasts"))
  lone <- names(frame)[vapply(frame, is_lone, NA)]
  if (length(lone)) abort("Column %s has too few levels for this formula.", quote_names(lone))
}

# model.matrix() joins a name and a level directly. `terms` has the term of each column.
indicator_names <- function(names, terms, object) {
  for (name in intersect(object$facVars, terms)) {
    levels <- object$lvls[[name]]
    own <- which(terms == name)
    found <- match(names[own], paste0(name, levels))
    prefix <- if (!object$levelsOnly) paste0(name, object$sep)
    names[own[!is.na(found)]] <- paste0(prefix, levels)[found[!is.na(found)]]
  }
  names
}
