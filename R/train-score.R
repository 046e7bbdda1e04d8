# From predictions to metrics.

# The names of the metrics, from a trial run of the summary function on a few random rows. This
# finds a faulty function before anything is fitted, and takes the same draws as caret's trial.
probe_metrics <- function(job) {
  data <- job$data
  if (job$control$method == "oob") {
    return(NULL)
  }
  if (data$type == "MultiLabel") {
    return(names(suppressWarnings(multiLabelSummary(data$y, data$y))))
  }
  if (job$control$classProbs) check_reserved_levels(job)
  size <- min(10L, length(data$y))
  draw <- function(values) unname(values[sample.int(length(values), size)])
  outcomes <- data$y
  if (is.factor(outcomes)) outcomes <- outcomes[match(rep_len(data$levels, size), outcomes)]
  trial <- list(pred = draw(outcomes), obs = draw(outcomes))
  if (job$control$classProbs) {
    shares <- prop.table(matrix(runif(size * length(data$levels)), size), 1L)
    trial <- c(trial, setNames(matrix_columns(shares), data$levels))
  }
  if (!is.null(data$weights)) trial$weights <- draw(data$weights)
  trial$rowIndex <- draw(seq_along(data$y))
  metrics <- tryCatch(
    suppressWarnings(summarise(job, new_frame(trial), data$levels)),
    error = function(error) refuse_summary(job, error)
  )
  if (!(is.numeric(metrics) || is.logical(metrics)) || is.null(names(metrics))) {
    abort("`summaryFunction` must return named numbers, not %s.", describe(metrics))
  }
  names(metrics)
}

refuse_summary <- function(job, error) {
  lacks_probabilities <- job$data$type == "Classification" && !job$control$classProbs
  abort(
    "`summaryFunction` failed: %s%s", conditionMessage(error),
    if (lacks_probabilities) "\nIf it needs probabilities, set `classProbs = TRUE`." else ""
  )
}

check_reserved_levels <- function(job) {
  # The built-in summary functions tell the probabilities from the columns of classes.
  labels <- if (is.null(batch_summarizer(job$control$summaryFunction))) c("pred", "obs")
  clash <- intersect(job$data$levels, c(labels, "rowIndex", "weights", "Resample"))
  if (length(clash)) {
    abort(
      "The class %s has the name of a column of the held-out predictions. Rename that level.",
      quote_names(clash)
    )
  }
}

summarise <- function(job, frame, levels) {
  unlist(job$control$summaryFunction(frame, lev = levels, model = job$method))
}

# A matrix of metrics with a row for each candidate and resample, resamples varying fastest.
# `rows` are the rows of the data that `table` predicts.
score_table <- function(job, table, rows) {
  obs <- take_rows(job$data$y, rows)
  if (is.matrix(obs)) {
    return(score_multi_label(table$prob, obs, table$sizes))
  }
  if (!is.null(job$control$positive)) {
    first <- order(levels(obs) != job$control$positive)
    obs <- factor(obs, levels(obs)[first])
    table$pred[] <- order(first)[table$pred]
    table$prob <- lapply(table$prob, function(prob) prob[, first, drop = FALSE])
  }
  batch <- batch_summarizer(job$control$summaryFunction)
  if (is.null(batch)) {
    return(score_each(job, table, rows, obs))
  }
  batch(table$pred, if (length(table$prob)) table$prob, obs, table$sizes)
}

score_each <- function(job, table, rows, obs) {
  starts <- cumsum(table$sizes) - table$sizes
  levels <- if (is.factor(obs)) levels(obs) else NA
  score <- function(resample, candidate) {
    at <- starts[resample] + seq_len(table$sizes[resample])
    if (all(is.na(table$pred[at, candidate]))) {
      return(rep(NA_real_, length(job$metrics)))
    }
    summarise(job, prediction_frame(table, at, candidate, obs, rows, job$data$weights), levels)
  }
  # Gaps in the predictions and undefined metrics are reported once, for the whole run.
  scores <- withCallingHandlers(
    Map(score, seq_along(starts), rep(seq_len(ncol(table$pred)), each = length(starts))),
    caretrs_warning = function(condition) invokeRestart("muffleWarning")
  )
  if (any(lengths(scores) != length(job$metrics))) {
    abort("`summaryFunction` must return the same metrics for every resample.")
  }
  values <- as.double(unlist(scores))
  matrix(values, ncol = length(job$metrics), byrow = TRUE, dimnames = list(NULL, job$metrics))
}

# caret's table of predictions, for the positions `at` of `table` and a candidate for each.
# caret's `rowIndex` comes before the probabilities if there are submodels, and after them if not.
prediction_frame <- function(table, at, candidate, obs, rows, weights, index_first = FALSE) {
  pred <- table$pred[cbind(at, candidate)]
  if (is.factor(obs)) pred <- coded_classes(pred, levels(obs), is.ordered(obs))
  columns <- if (!is.matrix(obs)) list(pred = pred, obs = unname(obs[at]))
  columns$weights <- weights[rows[at]]
  index <- list(rowIndex = rows[at])
  prob <- if (length(table$prob)) {
    picked_probabilities(table$prob, at, candidate, colnames(obs) %||% levels(obs))
  }
  new_frame(if (index_first) c(columns, index, prob) else c(columns, prob, index))
}

picked_probabilities <- function(prob, at, candidate, levels) {
  if (length(candidate) == 1L) {
    picked <- prob[[candidate]][at, , drop = FALSE]
  } else {
    picked <- take_rows(do.call(rbind, prob), at + (candidate - 1) * nrow(prob[[1L]]))
  }
  setNames(lapply(seq_along(levels), function(class) unname(picked[, class])), levels)
}
