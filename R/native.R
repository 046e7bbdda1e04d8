# Calling Rust: errors, threads, and data in the form that src/rust/src/convert.rs reads.

# Wraps the call of an `rs_*` function, unless any failure just sends the caller another way.
# `columns` names the column that an error blames.
native <- function(value, columns = NULL) {
  if (!is.object(value) || !inherits(value, "caretrs_failure")) {
    return(value)
  }
  if (isTRUE(value$interrupted)) {
    signalCondition(structure(list(), class = c("interrupt", "condition")))
    invokeRestart("abort")
  }
  abort("%s", failure_text(value, columns))
}

failure_text <- function(failure, columns) {
  if (is.null(failure$column)) {
    return(failure$message)
  }
  sprintf("Column `%s` %s.", columns[failure$column] %||% failure$column, failure$message)
}

thread_count <- function() {
  threads <- getOption("caretrs.threads")
  if (!is.null(threads)) {
    return(check_count(threads, max = 1024L))
  }
  # The siblings of a forked worker already occupy the other cores.
  if (Sys.getpid() != the$process) {
    return(1L)
  }
  the$cores <- the$cores %||% native(rs_available_cores())
  if (nzchar(Sys.getenv("_R_CHECK_LIMIT_CORES_"))) min(the$cores, 2L) else the$cores
}

# One thread for work of under a millisecond, which others would hardly shorten.
# `cost` is roughly the nanoseconds that each of so many `values` takes.
threads_for <- function(values, cost) if (as.double(values) * cost < 1e6) 1L else thread_count()

# A matrix, or a data frame of numeric, logical and factor columns, as a double matrix.
# Factors become their codes, counted from zero.
native_features <- function(x) {
  if (is.matrix(x)) {
    if (!is.double(x)) storage.mode(x) <- "double"
    none <- rep(0L, dim(x)[2L])
    return(list(values = x, levels = none, ordered = none))
  }
  columns <- unclass(x)
  codings <- vector("list", length(columns))
  levels <- ordered <- integer(length(columns))
  for (j in which(!bare_numbers(columns))) {
    levels[j] <- nlevels(columns[[j]])
    ordered[j] <- is.ordered(columns[[j]])
    if (levels[j]) codings[[j]] <- cbind(seq_len(levels[j]) - 1)
  }
  values <- bind_columns(columns, nrow(x), codings)
  dimnames(values) <- list(NULL, names(x))
  list(values = values, levels = levels, ordered = ordered)
}

native_dataset <- function(x, y, weights = NULL, offset = NULL) {
  if (!is.factor(y)) storage.mode(y) <- "double"
  if (!is.null(weights)) weights <- as.double(weights)
  c(native_features(x), list(y = y, weights = weights, offset = offset))
}

# Whether a table has neither missing nor infinite values. A sum finds out without a copy.
all_finite <- function(x) {
  if (is.data.frame(x)) {
    return(all(vapply(x, function(column) all_finite(unclass(column)), NA)))
  }
  if (is.double(x)) is.finite(sum(x)) else !anyNA(x)
}
