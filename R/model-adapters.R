# Getting data into the reference packages' functions, and probabilities and names back out.

# Calls `fitter`, a quoted function name. The call that the fit records shows the options in `...`
# but only refers to the elements of `data`, and a formula in it sees nothing else.
call_fitter <- function(fitter, data, ...) {
  data <- without_nulls(data)
  symbols <- lapply(setNames(paste0(".", names(data)), names(data)), as.name)
  names(data) <- as.character(symbols)
  eval(as.call(c(fitter, list(...), symbols)), data, asNamespace("stats"))
}

fit_by_formula <- function(fitter, x, y, wts, ...) {
  call_fitter(fitter, list(data = outcome_frame(x, y), weights = wts), quote(.outcome ~ .), ...)
}

# Some packages paste column names into formulas or files, beside an outcome with one of these.
plain_names <- function(names) {
  reserved <- c("y", "outcome", "grouping")
  make.names(c(reserved, names), unique = TRUE)[-seq_along(reserved)]
}

# A data frame for such packages, which also take logical columns only as factors.
plain_frame <- function(x) {
  x <- as.data.frame(x)
  flags <- vapply(x, is.logical, NA)
  x[flags] <- lapply(x[flags], factor, levels = c(FALSE, TRUE))
  times <- vapply(x, inherits, NA, time_classes)
  x[times] <- lapply(x[times], as.numeric)
  setNames(x, plain_names(names(x)))
}

# The user's names for columns of plain_frame().
original_names <- function(names, fit) {
  found <- match(names, plain_names(fit$xNames))
  replace(names, !is.na(found), fit$xNames[found[!is.na(found)]])
}

# A 0/1 column for each class.
class_indicators <- function(y) {
  indicators <- diag(nlevels(y))[as.integer(y), , drop = FALSE]
  colnames(indicators) <- levels(y)
  indicators
}

# A data frame with a column for each of `classes`. A single column of `scores` is the probability
# of the second of two classes. Classes that `scores` lacks were not in the training rows.
class_probabilities <- function(scores, classes, trained = colnames(scores)) {
  if (NCOL(scores) == 1L && length(trained) == 2L) scores <- cbind(1 - scores, scores)
  all <- matrix(0, nrow(scores), length(classes), dimnames = list(rownames(scores), classes))
  all[, match(trained, classes)] <- scores / rowSums(scores)
  as.data.frame(all)
}

# From the logarithms of the probabilities, up to a constant in each row.
as_posteriors <- function(logs, rows, classes) {
  `dimnames<-`(native(rs_posteriors(logs)), list(rows, classes))
}

likeliest_class <- function(probabilities) {
  colnames(probabilities)[max.col(probabilities, ties.method = "first")]
}

# Raises another package's error as ours, saying `what` was being done.
blaming <- function(what, expr) {
  tryCatch(expr, error = function(error) abort("%s failed: %s", what, conditionMessage(error)))
}
