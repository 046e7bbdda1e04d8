# A design turns a table into what the model sees, in the same way for training and for new data.
# Its `prototype` has no rows, and gives the names, types and levels of the columns that it reads.

# For columns used as they are. With `encode`, factors become dummy columns of a numeric matrix.
column_design <- function(x, encode) {
  if (is.matrix(x) && !is.character(x)) {
    if (encode && is.logical(x)) storage.mode(x) <- "double"
    return(list(prototype = x[0L, , drop = FALSE], encode = TRUE))
  }
  x <- as.data.frame(x)
  list(prototype = new_frame(Map(column_prototype, x, names(x)), 0L), encode = encode)
}

column_prototype <- function(column, name) {
  if (is.character(column)) column <- factor(column)
  if (!is.factor(column) && !typeof(column) %in% c("double", "integer", "logical")) {
    abort("Column `%s` must hold numbers, text or a factor, not %s.", name, describe(column))
  }
  take_rows(column, integer())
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
  x <- conform_columns(data, design$prototype)
  if (!is.null(design$terms)) {
    return(evaluate_terms(design, x))
  }
  list(x = if (design$encode && is.data.frame(x)) encode_columns(x) else x)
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
encode_columns <- function(x) {
  # scale() leaves a matrix of one column, which keeps its plain name.
  simple <- vapply(x, function(column) NCOL(column) == 1L && !has_dummies(column), NA)
  blocks <- as.list(x)
  labels <- as.list(names(x))
  blocks[!simple] <- lapply(blocks[!simple], expand_column)
  labels[!simple] <- Map(function(name, block) {
    sprintf("%s%s", name, colnames(block) %||% seq_len(ncol(block)))
  }, names(x)[!simple], blocks[!simple])
  values <- as.double(unlist(blocks, use.names = FALSE))
  labels <- make.unique(as.character(unlist(labels)))
  dim(values) <- c(nrow(x), length(labels))
  dimnames(values) <- list(row.names(x), labels)
  values
}

has_dummies <- function(column) is.factor(column) || is.logical(column)

expand_column <- function(column) {
  if (is.matrix(column)) {
    return(column)
  }
  if (is.logical(column)) column <- new_factor(column + 1L, c("FALSE", "TRUE"))
  # A single level says nothing, and has no contrasts.
  if (nlevels(column) < 2L) {
    return(matrix(0, length(column), 0L))
  }
  check_size(8 * nlevels(column) * (nlevels(column) + as.double(length(column))), "Dummy columns")
  unname_rows(contrasts(column))[as.integer(column), , drop = FALSE]
}

unname_rows <- function(x) {
  rownames(x) <- NULL
  x
}
