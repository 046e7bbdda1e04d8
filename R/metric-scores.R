# The scores of one or several models, from vectors, probability tables or fits.

# A named list with `list(score, obs, positive)` for each model; `positive` is a position among the
# levels of `obs`. One model given alone has no name.
scored_models <- function(score, reference, positive) {
  models <- split_models(score, reference)
  # Fits may order their levels differently. The first model's positive class holds for all.
  first <- score_of_class(models[[1L]], positive)
  others <- lapply(models[-1L], score_of_class, positive_label(first))
  setNames(c(list(first), others), names(models))
}

positive_label <- function(model) levels(model$obs)[model$positive]

# A list with `list(score, obs, event)` for each model. `event` is the positive class that a fit was
# given, if any, and `score` a vector or a table of probabilities.
split_models <- function(score, reference) {
  if (is_tuned_fit(score)) {
    if (!is.null(reference)) {
      abort(
        "A fit brings its own held-out outcomes, so `reference` must be left out. %s",
        "For new data, give `predict(fit, newdata, type = \"prob\")` as `score`."
      )
    }
    saved <- held_out_scores(score)
    return(list(list(score = saved$.prob, obs = saved$obs, event = score$control$positive)))
  }
  if (is.list(score) && !is.data.frame(score)) {
    if (!length(score)) abort("`score` is an empty list.")
    models <- lapply(score, function(model) split_models(model, reference))
    if (any(lengths(models) > 1L)) abort("Each element of `score` must be one model.")
    return(setNames(lapply(models, `[[`, 1L), model_labels(score)))
  }
  if (is.null(reference)) abort("`reference` is missing: give the true classes.")
  obs <- as_labels(reference, "reference")
  if (!is.vector(score) && NCOL(score) > 1L && is.null(class_columns(score, levels(obs)))) {
    return(split_models(as.list(as.data.frame(score)), obs))
  }
  list(list(score = score, obs = obs))
}

# A list's names; where it has none, a fit's method or the position.
model_labels <- function(models) {
  fallback <- vapply(seq_along(models), function(i) {
    if (is_tuned_fit(models[[i]])) models[[i]]$method else paste("Model", i)
  }, "")
  given <- names(models) %||% character(length(models))
  make.unique(ifelse(nzchar(given), given, fallback), sep = " ")
}

# The column of `score` for each class, or NULL if it is not a table of class probabilities.
class_columns <- function(score, classes) {
  if (length(dim(score)) != 2L) {
    return(NULL)
  }
  if (is.null(colnames(score))) {
    return(if (ncol(score) == length(classes)) seq_along(classes))
  }
  found <- match_class_columns(classes, colnames(score))
  if (!all(is.na(found))) found
}

class_score <- function(score, classes, class) {
  column <- class_columns(score, classes)[class]
  if (is.na(column)) abort("`score` lacks a column for the class `%s`.", classes[class])
  as_numbers(if (is.matrix(score)) score[, column] else score[[column]], "score")
}

score_of_class <- function(model, positive) {
  score <- model$score
  obs <- model$obs
  classes <- attr(obs, "levels")
  positive <- positive %||% model$event
  if (is.null(positive)) {
    # Levels that do not occur can be neither side of a curve.
    present <- if (length(classes) > 2L) classes[tabulate(obs, length(classes)) > 0L] else classes
    check_default_positive(present)
    positive <- if (length(present)) match(present[1L], classes) else 1L
  } else {
    positive <- locate_positive(positive, classes)
  }
  tabular <- !is.null(class_columns(score, classes))
  score <- if (tabular) class_score(score, classes, positive) else as_numbers(score, "score")
  check_same_length(score, obs, c("score", "reference"))
  warn_incomplete(list(score, obs))
  list(score = score, obs = obs, positive = positive)
}

# The areas and, with `points`, the counts `tp` and `fp` at each `threshold`.
rank_scores <- function(model, points = TRUE) {
  rows <- length(model$score)
  bytes <- (16 + 40 * points) * rows
  threads <- threads_with_room(0, "Ranking the scores", bytes, threads_for(rows, 20))
  classes <- length(attr(model$obs, "levels"))
  native(rs_ranking(model$score, model$obs, model$positive, classes, points, threads))
}

rank_both_classes <- function(model, points = TRUE) {
  ranked <- rank_scores(model, points)
  if (is.na(ranked$roc)) {
    scored <- unique(model$obs[!is.na(model$score) & !is.na(model$obs)])
    abort(
      "`reference` needs scored rows both in and outside the positive class, but has %s.",
      if (length(scored)) paste("only", quote_names(scored, 3L)) else "none"
    )
  }
  ranked
}
