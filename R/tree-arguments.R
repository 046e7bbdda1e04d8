# The extra arguments of train(), as the native trees take them.

# `dots` over `defaults`, with abbreviated names resolved as R would. NULL if one of them is not
# native: `others` are the remaining arguments of the reference function, and `inert` those that
# have no effect there either.
native_arguments <- function(dots, defaults, others, inert = character()) {
  dots <- dots[!(names(dots) %||% character(length(dots))) %in% inert]
  known <- c(names(defaults), others)
  found <- pmatch(names(dots) %||% character(length(dots)), known)
  if (anyNA(found) || any(found > length(defaults))) {
    return(NULL)
  }
  given <- !vapply(dots, is.null, NA)
  defaults[found[given]] <- dots[given]
  defaults
}

# A positive number for each of `groups`, in their order or by name.
per_group <- function(values, groups, arg = deparse1(substitute(values)), zero = FALSE) {
  if (is.null(values)) {
    return(numeric())
  }
  if (!is.numeric(values) || length(values) != length(groups) ||
    !all(is.finite(values) & (values > 0 | (zero & values == 0)))) {
    abort(
      "`%s` must have a positive number for each of %s, not %s.",
      arg, quote_names(groups), describe(values)
    )
  }
  as.numeric(if (setequal(names(values), groups)) values[groups] else values)
}

# Forests and boosting draw from streams of their own, which this seeds from R's.
draw_stream_seed <- function() sample.int(.Machine$integer.max, 1L)
