# Tables as people have them: tibbles, data.tables, sparse matrices, columns in another order.

# A base data frame or matrix, with a name for every column.
as_predictors <- function(x, arg = deparse1(substitute(x))) {
  if (identical(class(x), "data.frame")) {
    return(x)
  }
  force(arg)
  if (inherits(x, "Matrix")) {
    check_size(8 * prod(dim(x)), sprintf("A dense copy of `%s`", arg))
    x <- as.matrix(x)
  }
  if (is.data.frame(x)) {
    return(as.data.frame(x))
  }
  if (is_column_list(x)) {
    return(new_frame(x))
  }
  if (!is.matrix(x)) {
    abort("`%s` must be a data frame or a matrix, not %s.", arg, describe(x))
  }
  if (is.null(colnames(x))) colnames(x) <- default_column_names(ncol(x))
  x
}

# Such as `list(wt = 3, hp = 120)`, which R's modelling functions take for a table.
is_column_list <- function(x) {
  is.vector(x, "list") && !is.null(names(x)) && all(nzchar(names(x))) &&
    all(vapply(x, is.atomic, NA)) && length(unique(vapply(x, NROW, 0L))) == 1L
}

# colnames() would also spell out the row names of a data frame.
column_names <- function(x) if (is.list(x)) attr(x, "names") else dimnames(x)[[2L]]

row_count <- function(x) if (is.list(x)) .row_names_info(x, 2L) else dim(x)[1L]

default_column_names <- function(count) sprintf("V%d", seq_len(count))

check_unique_names <- function(names, arg) {
  if (anyDuplicated.default(names)) {
    repeated <- unique(names[duplicated(names)])
    abort("`%s` has duplicated column names: %s.", arg, quote_names(repeated))
  }
}

# Where the columns `wanted` are in `data`: by name, then by name in another letter case.
# A matrix that came without names is taken by position.
locate_columns <- function(data, wanted, arg = "newdata") {
  present <- column_names(data)
  unnamed <- is.matrix(data) && identical(present, default_column_names(ncol(data)))
  if (unnamed && length(wanted) == ncol(data) && !all(wanted %in% present)) {
    return(seq_along(wanted))
  }
  check_unique_names(present[present %in% wanted], arg)
  found <- match_ignoring_case(wanted, present)
  if (anyNA(found)) {
    abort("`%s` lacks the column %s.", arg, quote_names(wanted[is.na(found)]))
  }
  found
}

# As match(). What has no exact match may take a free entry that alone differs only in case.
match_ignoring_case <- function(x, table) {
  found <- match(x, table)
  open <- which(is.na(found))
  if (length(open)) {
    unambiguous <- function(text) replace(text, text %in% text[duplicated(text)], NA)
    free <- unambiguous(replace(tolower(table), found[-open], NA))
    found[open] <- match(unambiguous(tolower(x[open])), free, incomparables = NA)
  }
  found
}

# `x[rows, , drop = FALSE]`. For a data frame it is many times faster, and numbers the rows anew.
take_rows <- function(x, rows) {
  if (is.list(x) && is.data.frame(x)) {
    return(new_frame(lapply(x, if (all(bare_numbers(x))) `[` else take_rows, rows), length(rows)))
  }
  if (is.matrix(x)) x[rows, , drop = FALSE] else x[rows]
}

# A data frame from a named list of columns, without the checks and renaming of data.frame().
new_frame <- function(columns, rows = if (length(columns)) NROW(columns[[1L]]) else 0L,
                      row_names = .set_row_names(rows)) {
  `class<-`(`attr<-`(columns, "row.names", row_names), "data.frame")
}

# as.data.frame() would copy the row names with every column.
matrix_frame <- function(x, names_are_valid = FALSE) {
  row_names <- rownames(x)
  if (!names_are_valid && (anyDuplicated(row_names) || anyNA(row_names))) {
    row_names <- make.names(row_names, TRUE)
  }
  new_frame(matrix_columns(x), row_names = row_names %||% .set_row_names(nrow(x)))
}

# A data frame in which a matrix, such as a spectrum, has become a column for each of its own.
flat_columns <- function(x) {
  wide <- which(!bare_numbers(x))
  wide <- wide[vapply(.subset(x, wide), NCOL, 0L) > 1L]
  if (!length(wide)) {
    return(x)
  }
  pieces <- lapply(seq_along(x), function(j) .subset(x, j))
  pieces[wide] <- lapply(wide, function(j) {
    setNames(matrix_columns(unclass(x[[j]])), part_names(names(x)[j], x[[j]]))
  })
  columns <- do.call(c, pieces)
  new_frame(setNames(columns, make.unique(names(columns))), row_names = .row_names_info(x, 0L))
}

# As model.matrix() names the columns that one column expands to.
part_names <- function(name, parts) sprintf("%s%s", name, colnames(parts) %||% seq_len(ncol(parts)))

# Whether each of a list of columns is a plain vector of numbers, as most are.
bare_numbers <- function(columns) native(rs_bare_numbers(columns))

# A list of columns as a double matrix. A factor needs an entry in `codings`: a matrix with the row
# that stands for each level. Other columns that are not plain numbers go through `convert`.
bind_columns <- function(columns, rows, codings = vector("list", length(columns)),
                         convert = function(column, j) `dim<-`(as.double(column), dim(column))) {
  for (j in seq_along(columns)[!bare_numbers(columns)]) {
    if (is.null(codings[[j]])) columns[[j]] <- convert(columns[[j]], j)
  }
  native(rs_bind_columns(columns, codings, rows))
}

without_nulls <- function(values) values[!vapply(values, is.null, NA)]
