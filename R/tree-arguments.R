# The extra arguments of train(), as the native trees take them.

# As native_arguments(). NULL asks the tree packages for the default, and scripts often give train()
# the `allowParallel` that belongs in trainControl(). `counts` names those that are rounded down.
tree_arguments <- function(dots, defaults, others, counts = character()) {
  if (!length(dots)) {
    return(defaults)
  }
  dots <- without_nulls(dots)
  dots$allowParallel <- NULL
  args <- native_arguments(dots, defaults, others)
  if (!is.null(args)) replace(args, counts, lapply(args[counts], whole_part))
}

# A positive number for each of `groups`, in their order or by name.
per_group <- function(values, groups, arg = deparse1(substitute(values)), zero = FALSE) {
  if (is.null(values)) {
    return(numeric())
  }
  positive <- is.numeric(values) && all(is.finite(values) & (values > 0 | (zero & values == 0)))
  if (!positive || length(values) != length(groups)) {
    abort(
      "`%s` must have a positive number for each of %s, not %s.",
      arg, quote_names(groups), describe(values)
    )
  }
  as.numeric(if (setequal(names(values), groups)) values[groups] else values)
}

# Forests and boosting draw from streams of their own, which this seeds from R's.
draw_stream_seed <- function() sample.int(.Machine$integer.max, 1L)
