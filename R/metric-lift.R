#' Lift and calibration curves
#'
#' `lift()` shows what share of the events is found by testing the rows with the highest
#' probabilities. `calibration()` bins the probabilities and shows how often the event occurs in
#' each bin.
#'
#' @section Differences from caret:
#' * Both also take fits, and labels that are not factors. Missing values give a warning.
#' * With several models, `events` and `n` of a lift curve count each row once; caret multiplies
#'   them by the number of models.
#' * The rows of a lift curve are in order of the cut-off even for scores outside 0 to 1.
#' * Empty bins are left out of the calibration plot, not drawn at 0%.
#'
#' @param x A formula such as `class ~ model1 + model2`, with the true classes on the left and each
#'   model's probabilities of the event on the right, optionally followed by `| group`. Or a
#'   [train()] fit that saved its class probabilities, or a named list of such fits.
#' @param data A data frame with the variables of the formula.
#' @param class The class that is the event, by default the first level.
#' @param subset An expression that selects rows of `data`.
#' @param lattice.options Unused, and kept for caret's order of arguments.
#' @param cuts For `lift()`, the cut-offs or their number; by default, every distinct probability.
#'   For `calibration()`, the number of bins or the breaks between them.
#' @param labels Names to show for the models, as `c(model1 = "First")`.
#' @param ... Unused.
#' @return A list whose element `data` has a row for each model and cut-off or bin. It also has
#'   `class`, `probNames`, `call`, and `pct` (the percentage of events) or `cuts`.
#' @seealso [plot.caretrs_lift()]
#' @examples
#' scored <- data.frame(
#'   gearbox = factor(mtcars$am, 1:0, c("manual", "automatic")),
#'   weight = fitted(glm(am ~ wt, binomial, mtcars)),
#'   power = fitted(glm(am ~ hp, binomial, mtcars))
#' )
#' lift(gearbox ~ weight + power, scored)
#' calibration(gearbox ~ weight, scored, cuts = 3)$data
#' @export
lift <- function(x, ...) UseMethod("lift")

#' @rdname lift
#' @export
lift.formula <- function(x, data = NULL, class = NULL, subset = TRUE, lattice.options = NULL,
                         cuts = NULL, labels = NULL, ...) {
  warn_unused(...)
  new_lift(formula_scores(x, data, class, substitute(subset)), cuts, labels, match.call())
}

#' @rdname lift
#' @export
lift.default <- function(x, class = NULL, cuts = NULL, labels = NULL, ...) {
  warn_unused(...)
  new_lift(fit_scores(x, class), cuts, labels, match.call())
}

new_lift <- function(scores, cuts, labels, call) {
  if (!is.null(cuts)) cuts <- rev(probability_breaks(cuts, extra = 0L))
  data <- stack_by_model(scores, "liftModelVar", function(model) lift_points(model, cuts))
  if (!is.null(labels)) {
    labels <- unlist(labels)
    if (!setequal(names(labels), names(scores$models))) {
      abort("`labels` must be named after the models: %s.", quote_names(names(scores$models)))
    }
    data$originalName <- data$liftModelVar
    data$liftModelVar <- factor(as.character(data$liftModelVar), names(labels), labels)
  }
  first <- scores$models[[1L]]
  structure(
    list(
      data = data, class = positive_label(first), probNames = names(scores$models),
      pct = 100 * mean(unclass(first$obs) == first$positive, na.rm = TRUE), call = call
    ),
    class = c("caretrs_lift", "lift")
  )
}

# From 0 to 1. A single number stands for that many breaks, plus `extra`, evenly spaced.
probability_breaks <- function(cuts, extra) {
  if (is_number(cuts) && cuts >= 1) {
    return(seq(0, 1, length.out = check_count(cuts, 2L - extra, max = 1000000L) + extra))
  }
  if (!is.numeric(cuts) || !length(cuts) || !all(is.finite(cuts))) {
    abort("`cuts` must be a count or a vector of probabilities, not %s.", describe(cuts))
  }
  sort(unique(c(0, cuts, 1)))
}

lift_points <- function(model, cuts) {
  ranked <- rank_scores(model)
  cuts <- cuts %||% sort(unique(c(1, ranked$threshold[-1L], 0)), decreasing = TRUE)
  at <- findInterval(-cuts, -ranked$threshold)
  events <- ranked$tp[at]
  tested <- events + ranked$fp[at]
  positives <- max(ranked$tp)
  negatives <- max(ranked$fp)
  found <- 100 * events / positives
  share_tested <- 100 * tested / (positives + negatives)
  list(
    cuts = cuts, events = as.integer(events), n = as.integer(tested),
    Sn = events / positives, Sp = 1 - ranked$fp[at] / negatives,
    EventPct = 100 * events / pmax(tested, 1), CumEventPct = found,
    lift = found / share_tested, CumTestedPct = share_tested
  )
}

#' @rdname lift
#' @export
calibration <- function(x, ...) UseMethod("calibration")

#' @rdname lift
#' @export
calibration.formula <- function(x, data = NULL, class = NULL, cuts = 11, subset = TRUE,
                                lattice.options = NULL, ...) {
  warn_unused(...)
  new_calibration(formula_scores(x, data, class, substitute(subset)), cuts, match.call())
}

#' @rdname lift
#' @export
calibration.default <- function(x, class = NULL, cuts = 11, ...) {
  warn_unused(...)
  new_calibration(fit_scores(x, class), cuts, match.call())
}

new_calibration <- function(scores, cuts, call) {
  breaks <- probability_breaks(cuts, extra = 1L)
  for (name in names(scores$models)) {
    score <- scores$models[[name]]$score
    if (any(score < 0 | score > 1, na.rm = TRUE)) {
      abort("`%s` must hold probabilities from 0 to 1.", name)
    }
  }
  structure(
    list(
      data = stack_by_model(scores, "calibModelVar", function(model) bin_events(model, breaks)),
      cuts = cuts, class = positive_label(scores$models[[1L]]), probNames = names(scores$models),
      call = call
    ),
    class = c("caretrs_calibration", "calibration")
  )
}

bin_events <- function(model, breaks) {
  bin <- cut(model$score, breaks, include.lowest = TRUE)
  rows <- tabulate(bin[!is.na(model$obs)], nlevels(bin))
  events <- tabulate(bin[unclass(model$obs) == model$positive], nlevels(bin))
  interval <- binomial_interval(events, replace(rows, rows == 0L, NA))
  list(
    bin = new_factor(seq_along(rows), levels(bin)), Percent = 100 * events / pmax(rows, 1),
    Lower = 100 * interval$lower, Upper = 100 * interval$upper, Count = as.double(events),
    midpoint = 50 * (breaks[-1L] + breaks[-length(breaks)])
  )
}

# `models` as from scored_models(), and `groups`, a data frame of the variables after `|`.
formula_scores <- function(formula, data, class, subset) {
  if (length(formula) != 3L) abort("`x` must have the true classes on its left: `class ~ prob`.")
  if (is.matrix(data)) data <- as.data.frame(data)
  if (!is.null(data) && !is.list(data)) {
    abort("`data` must be a data frame, not %s.", describe(data))
  }
  right <- formula[[3L]]
  grouped <- is.call(right) && identical(right[[1L]], quote(`|`))
  evaluate <- function(expression) {
    tryCatch(eval(expression, data, environment(formula)), error = function(error) {
      abort("Cannot evaluate `%s` in `data`: %s", deparse1(expression), conditionMessage(error))
    })
  }
  obs <- as_labels(evaluate(formula[[2L]]), deparse1(formula[[2L]]))
  rows <- selected_rows(evaluate(subset), length(obs))
  columns <- function(sum) {
    side <- terms(as.formula(call("~", formula[[2L]], sum)), data = data)
    terms <- lapply(attr(side, "term.labels"), str2lang)
    names(terms) <- vapply(terms, deparse1, "")
    Map(function(term, name) {
      column <- as_column(evaluate(term), name)
      check_same_length(column, obs, c(name, deparse1(formula[[2L]])))
      column[rows]
    }, terms, names(terms))
  }
  scores <- columns(if (grouped) right[[2L]] else right)
  if (!length(scores)) abort("`x` must have probabilities on its right: `class ~ prob`.")
  list(
    models = scored_models(Map(as_numbers, scores, names(scores)), obs[rows], class),
    groups = if (grouped) new_frame(lapply(columns(right[[3L]]), factor))
  )
}

selected_rows <- function(selection, count) {
  positions <- is.numeric(selection) && isTRUE(all(selection >= 0) || all(selection <= 0))
  if (!is.logical(selection) && !positions) {
    abort("`subset` must be logical or hold row numbers, not %s.", describe(selection))
  }
  rows <- seq_len(count)[selection]
  rows[!is.na(rows)]
}

fit_scores <- function(x, class) {
  list(models = scored_models(as_fit_list(x, "a formula, a `train` fit"), NULL, class))
}

# The columns that `summarise` makes of each model in each group, in one data frame.
stack_by_model <- function(scores, model_column, summarise) {
  pieces <- lapply(names(scores$models), function(name) {
    model <- scores$models[[name]]
    # As in caret, the column is a factor only if there are several models.
    label <- if (length(scores$models) > 1L) factor(name, names(scores$models)) else name
    everything <- seq_along(model$obs)
    groups <- if (is.null(scores$groups)) {
      list(everything)
    } else {
      split(everything, scores$groups, drop = TRUE, lex.order = TRUE)
    }
    lapply(unname(groups), function(rows) {
      part <- list(score = model$score[rows], obs = model$obs[rows], positive = model$positive)
      keys <- c(setNames(list(label), model_column), lapply(scores$groups, `[`, rows[1L]))
      columns <- summarise(part)
      c(lapply(keys, rep, length(columns[[1L]])), columns)
    })
  })
  new_frame(do.call(Map, c(list(c), unlist(pieces, recursive = FALSE))))
}

print_models_and_call <- function(x) {
  cat("\nCall:\n", break_lines(deparse1(x$call, "")), "\n\n", sep = "")
  cat("Models:", toString(levels(as.factor(x$data[[1L]]))), "\n")
}

#' @export
print.caretrs_lift <- function(x, ...) {
  print_models_and_call(x)
  cat("Event: ", x$class, " (", round(x$pct, 1), "%)\n", sep = "")
  invisible(x)
}

#' @export
print.caretrs_calibration <- function(x, ...) {
  print_models_and_call(x)
  cat("Event: ", x$class, "\n")
  cat("Cuts:", x$cuts, "\n")
  invisible(x)
}
