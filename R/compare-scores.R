# The input of tests on scores: numbers as they are, or the scores of fits on shared folds.

# A column of scores per fit, a row per resample in the order that tests want, and their design.
scores_of_fits <- function(fits, metric = NULL) {
  check_fits(fits)
  tables <- Map(resample_scores, fits, names(fits))
  designs <- lapply(fits, resampling_design)
  design <- designs[[1L]]
  if (!all(vapply(designs, same_folds, NA, design = design))) {
    abort("The fits were resampled on different folds. %s", share_folds_advice)
  }
  metric <- check_metrics(metric %||% main_metric(fits[[1L]]), shared_metrics(tables), most = 1L)
  columns <- Map(function(table, own) {
    table[[metric]][match_resamples(design, own)][design$order]
  }, tables, designs)
  list(
    values = do.call(cbind, columns), design = design, metric = metric,
    maximize = higher_is_better(fits[[1L]], metric)
  )
}

check_fits <- function(fits) {
  other <- !vapply(fits, is_resampled_fit, NA)
  if (any(other)) {
    abort(
      "`%s` must be a fit from train(), nestedTrain(), rfe() or sbf(), not %s.",
      names(fits)[other][1L], describe(fits[other][[1L]])
    )
  }
}

shared_metrics <- function(tables) {
  metrics <- sort(Reduce(intersect, lapply(tables, names)))
  if (!length(metrics)) abort("The fits have no performance metric in common.")
  metrics
}

check_metrics <- function(metric, available, most = Inf) {
  check_members(metric, available, "metric", most = most)
}

# `x` as names from `available`, in any letter case.
check_members <- function(x, available, arg, least = 1L, most = Inf) {
  if (is.factor(x)) x <- as.character(x)
  found <- if (is.character(x)) match_ignoring_case(unique(x), available) else NA
  if (anyNA(found)) {
    given <- if (is.character(x)) quote_names(unique(x)[is.na(found)]) else describe(x)
    abort("`%s` must be among %s, not %s.", arg, quote_names(available, 20L), given)
  }
  if (length(found) < least || length(found) > most) {
    wanted <- if (length(found) < least) paste("at least", least) else paste("at most", most)
    abort("`%s` must name %s of %s.", arg, wanted, quote_names(available, 20L))
  }
  available[found]
}

# Scores `a` and `b` of equal length, which may hold NA, and `name`, which says what they are.
# Fits also give `design` and `maximize`. Without `b`, `a` holds differences.
paired_scores <- function(a, b, metric, name) {
  if (is_resampled_fit(a) || is_resampled_fit(b)) {
    found <- scores_of_fits(list(a = a, b = b), metric)
    scores <- list(a = found$values[, 1L], b = found$values[, 2L])
    return(c(scores, name = paste(found$metric, "of", name), found[c("design", "maximize")]))
  }
  a <- check_scores(a, "a")
  b <- if (is.null(b)) replace(a, seq_along(a), 0) else check_scores(b, "b")
  if (length(a) != length(b) || (is.matrix(a) && is.matrix(b) && nrow(a) != nrow(b))) {
    shape <- function(x) paste(dim(x) %||% length(x), collapse = " x ")
    abort("`a` and `b` must have the same length and shape, not %s and %s.", shape(a), shape(b))
  }
  if (any(is.infinite(a - b))) abort("The differences of `a` and `b` are too large to hold.")
  list(a = a, b = b, name = name)
}

check_scores <- function(x, arg) {
  values <- if (is.data.frame(x)) as.matrix(x) else x
  if (!is.numeric(values)) abort("`%s` must be numeric scores, not %s.", arg, describe(x))
  if (any(is.infinite(values))) abort("`%s` has infinite scores.", arg)
  storage.mode(values) <- "double"
  values
}

# `scores` without the pairs that lack a score, of which `least` must remain.
complete_pairs <- function(scores, least) {
  kept <- !is.na(scores$a) & !is.na(scores$b)
  if (sum(kept) < least) {
    abort("The test needs at least %d pairs of scores without NA, not %d.", least, sum(kept))
  }
  warn_left_out(sum(!kept), length(kept), "pairs")
  replace(scores, c("a", "b"), list(scores$a[kept], scores$b[kept]))
}

# A name for every model: its own where it has one, and "Model1" and so on elsewhere.
name_models <- function(names, count) {
  fallback <- sprintf("Model%0*d", nchar(count), seq_len(count))
  names <- as.character(names %||% fallback)
  ifelse(is.na(names) | !nzchar(names), fallback, names)
}
