# The two loops of nestedTrain(), set so that nothing leaks from one into the other.

# The controls of the `outer` loop, the `inner` loops and the `final` fit; the outer `plan`, with a
# seed for each inner run; and whether the inner splits are `relative` to each outer training set.
plan_loops <- function(data, inner, outer, outer_is_default) {
  outer <- check_outer_control(outer)
  outer$group <- outer$group %||% inner$group
  if (splits_rows(inner) && is.null(inner$group)) {
    inner <- cap_folds(replace(inner, "group", list(plan_groups(outer, data$source)$codes)))
  }
  if (outer_is_default) outer <- default_outer(outer, inner, data)
  # Each run of train() reseeds, so all that the outer loop needs is drawn before any of them.
  preserving_seed({
    plan <- plan_resamples(data, outer)
    plan$seeds <- plan_seeds(outer, plan, whole_procedure())
  })
  size <- relative_size(inner, plan, NROW(data$y))
  final <- inner
  if (!is.null(size)) final[c("index", "indexOut")] <- list(NULL)
  lean <- list(returnData = FALSE, returnResamp = "none", savePredictions = "none", timingSamps = 0)
  resolved <- utils::modifyList(resolve_control_rows(final, data), lean)
  if (!is.null(size)) {
    splits <- user_splits(inner, list(given = size, rows = seq_len(size)), NULL)
    resolved[c("index", "indexOut")] <- splits[c("train", "test")]
  }
  list(outer = outer, inner = resolved, final = final, plan = plan, relative = !is.null(size))
}

check_outer_control <- function(control) {
  if (!is.list(control) || is.null(control$method)) {
    abort("`outerControl` must come from `trainControl()`, not be %s.", describe(control))
  }
  control <- complete_control(control)
  if (!splits_rows(control)) {
    abort("`outerControl` must hold rows out, which the method \"%s\" does not.", control$method)
  }
  for (name in c("sampling", "indexFinal")) {
    if (!is.null(control[[name]])) abort("`%s` belongs in `trControl`, not `outerControl`.", name)
  }
  control
}

# Random outer folds would train on the future, or part what the user's own splits keep together.
default_outer <- function(outer, inner, data) {
  if (has_own_splits(inner) && splits_rows(inner)) {
    return(outer_own_splits(inner, data))
  }
  if (inner$method == "timeslice") outer_time_slices(inner, data) else outer
}

# The inner loop's own splits, less those whose training rows leave nothing to tune on.
outer_own_splits <- function(inner, data) {
  own <- resolve_control_rows(inner, data)
  can_tune <- function(rows) {
    inside <- tabulate(rows, NROW(data$y)) > 0L
    spans <- function(i) any(inside[own$index[[i]]]) && any(inside[own$indexOut[[i]]])
    !is.na(Position(spans, seq_along(own$index)))
  }
  kept <- vapply(own$index, can_tune, NA)
  if (!any(kept)) {
    abort("`index` has too few resamples to serve both loops. Give `outerControl`.")
  }
  as_given <- function(sets) lapply(sets[kept], function(rows) data$source$rows[rows])
  # Single rows are scored together.
  method <- if (all(lengths(own$indexOut) == 1L)) "LOOCV" else "cv"
  trainControl(method, index = as_given(own$index), indexOut = as_given(own$indexOut))
}

# The first window has room for some inner slices.
outer_time_slices <- function(inner, data, count = 5L) {
  steps <- plan_groups(inner, data$source)$count %||% NROW(data$y)
  needed <- check_count(inner$initialWindow, arg = "initialWindow") + inner$horizon + 2 * inner$gap
  horizon <- (steps - needed) %/% (count + 1L)
  if (horizon < 1) {
    abort("The inner `initialWindow` leaves too few rows for outer slices. Give `outerControl`.")
  }
  trainControl(
    "timeslice",
    initialWindow = steps - count * horizon - inner$gap, horizon = horizon, fixedWindow = FALSE,
    skip = horizon - 1, gap = inner$gap, group = inner$group
  )
}

# The size of every outer training set, if the user's inner splits cover exactly that many rows.
relative_size <- function(inner, plan, total) {
  size <- unique(lengths(plan$index))
  covered <- unique(unlist(c(inner$index, inner$indexOut)))
  fits <- length(size) == 1L && size < total && is.numeric(covered)
  if (fits && setequal(covered, seq_len(size))) size
}
