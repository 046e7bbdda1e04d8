# Argument checks. Each returns its value, cleaned, or names the argument and what it received.

# As a default argument, this is quicker to find than the field.
largest_integer <- .Machine$integer.max

is_number <- function(x) is.numeric(x) && length(x) == 1L && !is.na(x)

check_flag <- function(x, arg = deparse1(substitute(x))) {
  single <- length(x) == 1L && (is.logical(x) || is.numeric(x)) && !is.na(x)
  if (!single || x != as.logical(x)) {
    abort("`%s` must be TRUE or FALSE, not %s.", arg, describe(x))
  }
  as.logical(x)
}

check_count <- function(x, min = 1L, max = largest_integer, arg = deparse1(substitute(x))) {
  whole <- is.numeric(x) && length(x) == 1L && !is.na(x) && x == trunc(x)
  if (!whole || x < min || x > max) {
    bounds <- if (missing(max)) paste("of at least", min) else paste("from", min, "to", max)
    abort("`%s` must be a whole number %s, not %s.", arg, bounds, describe(x))
  }
  as.integer(x)
}

check_number <- function(x, min = -Inf, max = Inf, arg = deparse1(substitute(x))) {
  if (!is_number(x) || x < min || x > max) {
    abort("`%s` must be a number from %s to %s, not %s.", arg, min, max, describe(x))
  }
  as.numeric(x)
}

# Takes any letter case and unique abbreviations. The whole of `choices` stands for its first.
check_choice <- function(x, choices, arg = deparse1(substitute(x))) {
  if (identical(x, choices)) {
    return(choices[1L])
  }
  single <- is.character(x) && length(x) == 1L
  found <- if (single) match(x, choices) else NA
  if (single && is.na(found)) found <- pmatch(tolower(x), tolower(choices))
  if (is.na(found)) {
    abort("`%s` must be one of %s, not %s.", arg, toString(dQuote(choices, FALSE)), describe(x))
  }
  choices[found]
}

# `purpose` begins the sentence: 'Method "earth"'.
check_installed <- function(packages, purpose) {
  absent <- packages[!vapply(packages, requireNamespace, NA, quietly = TRUE)]
  if (length(absent)) {
    abort(
      "%s needs the package %s. Install it with `install.packages(%s)`.",
      purpose, toString(absent), deparse1(absent)
    )
  }
}

# For methods whose `...` only exists because the generic has it. The arguments stay unevaluated.
warn_unused <- function(...) {
  if (...length()) {
    given <- ...names() %||% character(...length())
    warn("Unused argument: %s.", quote_names(ifelse(nzchar(given), given, "(unnamed)")))
  }
}
