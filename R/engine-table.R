# What both engines return: a table of predictions for the test rows of all resamples in turn.
#   sizes     the number of rows of each resample
#   pred      rows by candidates: numbers, or class codes
#   prob      for each candidate, rows by classes; empty unless probabilities were asked for
#   failures  a list of `splits`, `candidates` and their `cause`
#   warnings  the distinct warnings of the fits

coded_classes <- function(codes, levels, ordered) {
  structure(as.integer(codes), levels = levels, class = c(if (ordered) "ordered", "factor"))
}

wants_probabilities <- function(job) job$control$classProbs || job$data$type == "MultiLabel"

blank_table <- function(job, rows, candidates) {
  blank <- function(columns) matrix(NA_real_, rows, columns)
  prob <- if (wants_probabilities(job)) rep(list(blank(length(job$data$levels))), candidates)
  list(sizes = rows, pred = blank(candidates), prob = prob, failures = list(), warnings = NULL)
}

failed_table <- function(job, rows, candidates, error) {
  table <- blank_table(job, rows, candidates)
  cause <- conditionMessage(error)
  table$failures <- list(list(splits = 1L, candidates = seq_len(candidates), cause = cause))
  table
}

# Tables of the same candidates on successive resamples.
stack_tables <- function(tables) {
  if (length(tables) == 1L) {
    return(tables[[1L]])
  }
  stack <- function(pick) do.call(rbind, lapply(tables, pick))
  sizes <- lapply(tables, `[[`, "sizes")
  c(
    list(
      sizes = unlist(sizes), pred = stack(function(table) table$pred),
      prob = lapply(seq_along(tables[[1L]]$prob), function(i) stack(function(t) t$prob[[i]]))
    ),
    join_notes(tables, "splits", lengths(sizes))
  )
}

# Tables of successive candidates on the same resamples.
join_tables <- function(tables) {
  if (length(tables) == 1L) {
    return(tables[[1L]])
  }
  pred <- lapply(tables, `[[`, "pred")
  c(
    list(
      sizes = tables[[1L]]$sizes, pred = do.call(cbind, pred),
      prob = unlist(lapply(tables, `[[`, "prob"), recursive = FALSE)
    ),
    join_notes(tables, "candidates", vapply(pred, ncol, 0L))
  )
}

# Renumbers the `field` of each table's failures to follow on from the tables before it.
join_notes <- function(tables, field, counts) {
  renumber <- function(table, before) {
    lapply(table$failures, function(one) replace(one, field, list(one[[field]] + before)))
  }
  list(
    failures = unlist(Map(renumber, tables, cumsum(counts) - counts), recursive = FALSE),
    warnings = unique(unlist(lapply(tables, `[[`, "warnings")))
  )
}

# The `sizes` rows of each resample that follow its first `skipped` ones.
slice_table <- function(table, skipped, sizes) {
  pick_predictions(table, sequence(sizes, cumsum(table$sizes) - table$sizes + skipped + 1L), sizes)
}

pick_predictions <- function(table, positions, sizes) {
  table$pred <- table$pred[positions, , drop = FALSE]
  table$prob <- lapply(table$prob, take_rows, positions)
  table$sizes <- sizes
  table
}

# Evaluates `expr` to a table, and records its warnings there, so that they survive the trip from a
# worker and are given once. `on_error` turns an error into a table.
capture_table <- function(expr, on_error) {
  warnings <- NULL
  table <- withCallingHandlers(tryCatch(expr, error = on_error), warning = function(condition) {
    warnings <<- c(warnings, conditionMessage(condition))
    tryInvokeRestart("muffleWarning")
  })
  table$warnings <- unique(c(table$warnings, warnings))
  table
}
