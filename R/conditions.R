# Errors and warnings. Users' text goes in `...`, never in the format.

abort <- function(format, ...) {
  stop(errorCondition(sprintf(format, ...), class = "caretrs_error"))
}

warn <- function(format, ...) {
  warning(warningCondition(sprintf(format, ...), class = "caretrs_warning"))
}

# "`a`, `b` and 3 more"
quote_names <- function(names, most = 5L) {
  shown <- paste0("`", utils::head(names, most), "`", collapse = ", ")
  if (length(names) > most) sprintf("%s and %d more", shown, length(names) - most) else shown
}

# A value as an error message shows it.
describe <- function(x) {
  if (is.null(x) || (is.atomic(x) && length(x) == 1L && !is.object(x))) {
    return(if (is.numeric(x)) format(x) else deparse1(unname(x)))
  }
  sprintf("a value of class %s and length %d", class(x)[1L], length(x))
}

# Base R has this from 4.4.
`%||%` <- function(x, y) if (is.null(x)) y else x
