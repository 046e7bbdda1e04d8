# From metrics by resample to a row of `results` for each candidate. Rows are ordered and named as
# caret's are, because ties go to the first row and scripts index `results` by `rownames(bestTune)`.

# Candidates by metrics, for `scores` laid out as a round's are.
mean_scores <- function(scores, round) {
  count <- nrow(round$candidates)
  means <- colMeans(matrix(scores, nrow(scores) / count), na.rm = TRUE)
  matrix(means, count, dimnames = list(NULL, colnames(scores)))
}

# Resamples by candidates by metrics; NA where a candidate did not run. All are in the first round.
score_array <- function(rounds) {
  metrics <- colnames(rounds[[1L]]$scores)
  counts <- vapply(rounds, function(round) length(round$table$sizes), 0L)
  shape <- c(sum(counts), nrow(rounds[[1L]]$candidates), length(metrics))
  scores <- array(NA_real_, shape, list(NULL, NULL, metrics))
  for (i in seq_along(rounds)) {
    resamples <- sum(counts[seq_len(i - 1L)]) + seq_len(counts[i])
    scores[resamples, positions_in(rounds[[i]]$candidates, rounds[[1L]]), ] <- rounds[[i]]$scores
  }
  scores
}

# Where the candidates of `table` are in a round.
positions_in <- function(table, round) {
  match(candidate_keys(table[names(round$candidates)]), candidate_keys(round$candidates))
}

average_rounds <- function(rounds) {
  scores <- score_array(rounds)
  means <- colMeans(scores, na.rm = TRUE)
  squares <- colSums((scores - rep(means, each = nrow(scores)))^2, na.rm = TRUE)
  degrees <- colSums(!is.na(scores)) - 1
  spread <- sqrt(squares / replace(degrees, degrees < 1, NA))
  colnames(spread) <- paste0(colnames(means), "SD")
  ordered_results(rounds[[1L]]$candidates, cbind(means, spread))
}

pooled_results <- function(job, round) {
  ordered_results(round$candidates[as.character(job$model$parameters$parameter)], round$scores)
}

ordered_results <- function(candidates, values) {
  results <- new_frame(c(candidates, matrix_columns(values)))
  take_rows(results, do.call(order, unname(as.list(candidates))))
}

# Adds or replaces a column for each metric. `values` has a row for each of the round's candidates.
add_columns <- function(results, round, values, format) {
  results[sprintf(format, colnames(values))] <- matrix_columns(
    take_rows(values, positions_in(results, round))
  )
  results
}
