# The tables by resample that a result keeps: `resample`, `resampledCM` and `pred`.

keep_details <- function(job, run, best) {
  control <- job$control
  pooled <- isTRUE(run$pooled)
  collect <- function(tabulate, kept, ...) {
    if (length(run$rounds) && kept != "none") collect_rounds(run$rounds, tabulate, kept, best, ...)
  }
  # As in caret, pooled predictions are always kept: they are all that there is.
  saved <- if (pooled && control$savePredictions == "none") "all" else control$savePredictions
  few_classes <- job$data$type == "Classification" && length(job$data$levels) <= 50L
  resample <- if (!pooled) collect(score_rows, control$returnResamp)
  if (control$returnResamp == "final") resample <- resample[setdiff(names(resample), names(best))]
  list(
    pred = collect(function(...) prediction_rows(job, pooled, ...), saved),
    resample = resample,
    resampledCM = if (few_classes) collect(function(...) cell_rows(job, pooled, ...), "all")
  )
}

# Stacks what `tabulate(round, keep)` gives for each round. `keep` picks its rows from a vector of
# their candidates, and for "final" the parameters go in front.
collect_rounds <- function(rounds, tabulate, kept, best) {
  frames <- lapply(rounds, function(round) {
    winner <- positions_in(best, round)
    tabulate(round, if (kept == "all") seq_along else function(owners) merge_order(owners, winner))
  })
  frame <- if (length(frames) == 1L) frames[[1L]] else do.call(rbind, frames)
  # A class named like a parameter keeps its place before it, so that its name finds it.
  leading <- setdiff(names(best), names(frame)[duplicated(names(frame))])
  if (kept == "all") frame else new_frame(as.list(frame)[order(match(names(frame), leading))])
}

# The winner's positions, in the shuffled order that merge() leaves them in caret's results.
merge_order <- function(owners, winner) {
  if (all(owners == winner)) {
    return(seq_along(owners))
  }
  owners <- new_frame(list(owner = owners, position = seq_along(owners)))
  merge(new_frame(list(owner = winner)), owners, sort = FALSE)$position
}

# A row for each resample and candidate, from `values` laid out as scores are.
resample_rows <- function(round, values, keep, resamples = names(round$tasks$train)) {
  count <- nrow(round$candidates)
  candidate <- rep(seq_len(count), length(resamples))
  resample <- rep(seq_along(resamples), each = count)
  kept <- keep(candidate)
  at <- resample + (candidate - 1L) * length(resamples)
  values <- matrix_columns(take_rows(values, at[kept]))
  parameters <- take_rows(round$candidates, candidate[kept])
  columns <- if (round$has_submodels) c(parameters, values) else c(values, parameters)
  new_frame(c(columns, list(Resample = resamples[resample[kept]])))
}

score_rows <- function(round, keep) resample_rows(round, round$scores, keep)

cell_rows <- function(job, pooled, round, keep) {
  sizes <- if (pooled) length(round$rows) else round$table$sizes
  cells <- confusion_cells(round$table$pred, job$data$y[round$rows], sizes) + 0
  resample_rows(round, cells, keep, if (pooled) "Pooled" else names(round$tasks$train))
}

prediction_rows <- function(job, pooled, round, keep) {
  sizes <- round$table$sizes
  count <- nrow(round$candidates)
  block_sizes <- rep(sizes, each = count)
  candidate <- rep(rep(seq_len(count), length(sizes)), block_sizes)
  kept <- keep(candidate)
  at <- sequence(block_sizes, rep(cumsum(sizes) - sizes + 1L, each = count))[kept]
  frame <- prediction_frame(
    round$table, at, candidate[kept], take_rows(job$data$y, round$rows), round$rows,
    job$data$weights, round$has_submodels
  )
  resample <- if (!pooled) list(Resample = rep(names(round$tasks$train), sizes)[at])
  new_frame(c(frame, take_rows(round$candidates, candidate[kept]), resample))
}
