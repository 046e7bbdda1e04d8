# A design turns a table into what the model sees, in the same way for training and for new data.
# Its `prototype` has no rows, and gives the names, types and levels of the columns that it reads.

# For columns used as they are. With `encode`, factors become dummy columns of a numeric matrix.
column_design <- function(x, encode) {
  if (is.matrix(x) && !is.character(x)) {
    if (encode && is.logical(x)) storage.mode(x) <- "double"
    return(list(prototype = x[0L, , drop = FALSE], encode = TRUE))
  }
  columns <- c(unclass(if (is.matrix(x)) as.data.frame(x) else x))
  plain <- bare_numbers(columns)
  columns[plain] <- lapply(columns[plain], `[`, 0L)
  for (j in which(!plain)) {
    columns[[j]] <- take_rows(usable_column(columns[[j]], names(columns)[j]), integer())
  }
  prototype <- new_frame(columns, 0L)
  # New data must get the same dummy columns, whatever the option says by then.
  list(prototype = prototype, encode = encode, coding = getOption("contrasts"))
}

usable_column <- function(column, name) {
  if (is.character(column)) column <- factor(column)
  if (!is.factor(column) && !typeof(column) %in% c("double", "integer", "logical")) {
    abort("Column `%s` must hold numbers, text or a factor, not %s.", name, describe(column))
  }
  column
}

# For a formula with transformations, interactions or offsets.
terms_design <- function(form, data, predictors, contrasts) {
  terms <- terms(form, data = data[0L, , drop = FALSE])
  # Leaving out the variables that no term uses spares new data from having them.
  kept <- c(attr(terms, "term.labels"), offset_labels(terms))
  intercept <- attr(terms, "intercept") == 1L
  terms <- terms(reformulate(c(kept, "1")[seq_len(max(length(kept), 1L))], form[[2L]], intercept))
  environment(terms) <- environment(form)
  terms <- attr(model.frame(terms, data, na.action = na.pass), "terms")
  environment(terms) <- formula_environment(form, names(data))
  prototype <- take_rows(data[intersect(predictors, all.vars(terms[[3L]]))], integer())
  list(prototype = prototype, terms = terms, intercept = intercept, contrasts = contrasts)
}

offset_labels <- function(terms) {
  vapply(as.list(attr(terms, "variables"))[attr(terms, "offset") + 1L], deparse1, "")
}

# A saved fit would otherwise carry every variable of the function that made it.
formula_environment <- function(form, columns) {
  top <- topenv(environment(form))
  found <- mget(
    setdiff(all.names(form[[3L]]), columns), environment(form),
    ifnotfound = list(NULL), inherits = TRUE
  )
  is_local <- function(name) !identical(found[[name]], get0(name, top))
  list2env(found[Filter(is_local, names(found))], parent = top)
}

# Records the levels and contrasts that the training rows give each factor.
fix_levels <- function(design, table) {
  terms <- delete.response(design$terms)
  frame <- model.frame(terms, table, na.action = na.pass)
  design$xlevels <- .getXlevels(terms, frame)
  lone <- lengths(design$xlevels) < 2L
  if (any(lone)) {
    abort("The predictor %s has one value. Remove it.", quote_names(names(design$xlevels)[lone]))
  }
  dummies <- model.matrix(terms, frame, design$contrasts)
  design$contrasts <- attr(dummies, "contrasts")
  design
}

# Returns `x`, and the `offset` if the formula has one.
apply_design <- function(design, data) {
  if (only_needs_binding(design, data)) {
    names <- column_names(data)
    x <- native(rs_bind_columns(data, vector("list", length(names)), row_count(data)))
    return(list(x = `dimnames<-`(x, list(attr(data, "row.names"), names))))
  }
  x <- conform_columns(data, design$prototype)
  if (!is.null(design$terms)) {
    return(evaluate_terms(design, x))
  }
  if (!is.data.frame(x)) {
    return(list(x = x))
  }
  list(x = if (design$encode) encode_columns(x, design$coding) else flat_columns(x))
}

# The usual table has plain numbers under the right names, and small ones feel each further step.
only_needs_binding <- function(design, data) {
  prototype <- design$prototype
  is.list(data) && is.list(prototype) && identical(design$encode, TRUE) &&
    identical(column_names(data), column_names(prototype)) &&
    all(bare_numbers(data), bare_numbers(prototype))
}

evaluate_terms <- function(design, data) {
  terms <- delete.response(design$terms)
  frame <- model.frame(terms, data, na.action = na.pass, xlev = design$xlevels)
  if (nrow(frame) != nrow(data)) {
    abort("The formula reads its predictors from outside the data. Write `x`, not `data$x`.")
  }
  x <- model.matrix(terms, frame, design$contrasts)
  x <- x[, attr(x, "assign") != 0L, drop = FALSE]
  colnames(x) <- make.unique(gsub("`", "", colnames(x), fixed = TRUE))
  list(x = x, offset = if (!is.null(attr(terms, "offset"))) as.double(model.offset(frame)))
}

# The columns that model.matrix() would give for `~ .`, without the intercept.
encode_columns <- function(x, coding = NULL) {
  columns <- unclass(x)
  labels <- as.list(names(x))
  codings <- vector("list", length(columns))
  rows <- row_count(x)
  for (j in which(!bare_numbers(columns))) {
    column <- columns[[j]]
    if (is.logical(column) && !is.matrix(column)) {
      column <- columns[[j]] <- new_factor(column + 1L, c("FALSE", "TRUE"))
    }
    block <- if (is.factor(column)) codings[[j]] <- dummy_coding(column, coding) else column
    # scale() leaves a matrix of one column, which keeps its plain name.
    if (has_dummies(column) || NCOL(column) != 1L) {
      labels[[j]] <- part_names(labels[[j]], block)
    }
  }
  values <- bind_columns(columns, rows, codings)
  dimnames(values) <- list(attr(x, "row.names"), make.unique(as.character(unlist(labels))))
  values
}

has_dummies <- function(column) is.factor(column) || is.logical(column)

# `coding` names the contrasts of unordered and of ordered factors that bring none of their own.
dummy_coding <- function(column, coding) {
  # A single level says nothing, and has no contrasts.
  if (nlevels(column) < 2L) {
    return(matrix(0, nlevels(column), 0L))
  }
  check_size(8 * nlevels(column) * (nlevels(column) + as.double(length(column))), "Dummy columns")
  attr(column, "contrasts") <- attr(column, "contrasts") %||% coding[[1L + is.ordered(column)]]
  contrasts(column) + 0
}
