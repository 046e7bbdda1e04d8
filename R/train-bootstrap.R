# The bootstrap's corrections. Each takes the plain `results`, the `round` of bootstrap samples, and
# the `apparent` round, which was fitted to and scored on all rows.

estimate_632 <- function(results, job, round, apparent) {
  add_columns(with_apparent(results, round, apparent), round, blend_632(round, apparent), "%s")
}

estimate_optimism <- function(results, job, round, apparent) {
  optimism <- bootstrap_optimism(job, round)
  results <- add_columns(with_apparent(results, round, apparent), round, optimism, "%sOptimism")
  add_columns(results, round, apparent$scores + optimism, "%s")
}

estimate_all <- function(results, job, round, apparent) {
  results <- with_apparent(results, round, apparent)
  leading <- c(names(round$candidates), paste0(job$metrics, "Apparent"))
  results <- results[union(leading, names(results))]
  results <- add_columns(results, round, blend_632(round, apparent), "%s_632")
  optimism <- bootstrap_optimism(job, round)
  for (metric in job$metrics) {
    own <- optimism[, metric, drop = FALSE]
    results <- add_columns(results, round, own, "%sOptimism")
    results <- add_columns(results, round, apparent$scores[, metric] + own, "%s_OptBoot")
  }
  results
}

# caret's rows come out of a merge() here, which orders the candidates as text.
with_apparent <- function(results, round, apparent) {
  merge(results, add_columns(round$candidates, round, apparent$scores, "%sApparent"))
}

blend_632 <- function(round, apparent) {
  (1 - exp(-1)) * mean_scores(round$scores, round) + exp(-1) * apparent$scores
}

# How each sample's fit does on all rows, less how it does on the sample.
bootstrap_optimism <- function(job, round) {
  on_all <- score_table(job, round$table$also, unlist(round$tasks$also))
  mean_scores(on_all, round) - mean_scores(training_scores(job, round), round)
}

estimate_632_plus <- function(results, job, round, apparent) {
  estimates <- mean_scores(round$scores, round)
  losses <- row_losses(job$data$y)
  others <- setdiff(job$metrics, names(losses))
  if (length(others)) chance <- chance_scores(job, apparent)
  for (metric in others) {
    sign <- if (is_loss(metric)) 1 else -1
    estimates[, metric] <- sign * blend_632_plus(
      sign * apparent$scores[, metric], sign * estimates[, metric], sign * chance[, metric]
    )
  }
  for (metric in intersect(job$metrics, names(losses))) {
    estimates[, metric] <- loss_632_plus(losses[[metric]], as.double(job$data$y), round, apparent)
  }
  add_columns(with_apparent(results, round, apparent), round, estimates, "%s")
}

# Efron and Tibshirani's rule, for errors: smaller is better.
blend_632_plus <- function(apparent, held_out, chance) {
  capped <- pmin(held_out, chance)
  overfit <- ifelse(capped > apparent, (capped - apparent) / (chance - apparent), 0)
  0.368 * apparent + 0.632 * held_out +
    (capped - apparent) * 0.368 * 0.632 * overfit / (1 - 0.368 * overfit)
}

# The metrics that are a function of a mean loss over rows. `chance` is that mean over all pairings
# of a prediction with an outcome.
row_losses <- function(y) {
  if (is.factor(y)) {
    mismatch <- function(pred, obs) 1 - mean(tabulate(obs)[pred]) / length(obs)
    return(list(Accuracy = list(loss = `!=`, chance = mismatch, metric = function(e) 1 - e)))
  }
  squared <- list(loss = function(pred, obs) (pred - obs)^2, chance = function(pred, obs) {
    mean((obs - mean(obs))^2) + mean((pred - mean(obs))^2)
  })
  absolute <- list(loss = function(pred, obs) abs(pred - obs), chance = mean_absolute_gap)
  list(
    MSE = c(squared, metric = identity), RMSE = c(squared, metric = sqrt),
    MAE = c(absolute, metric = identity)
  )
}

mean_absolute_gap <- function(pred, obs) {
  obs <- sort(obs)
  below <- findInterval(pred, obs)
  sum_below <- c(0, cumsum(obs))[below + 1L]
  mean(pred * (2 * below - length(obs)) + sum(obs) - 2 * sum_below) / length(obs)
}

loss_632_plus <- function(rule, y, round, apparent) {
  loss <- rule$loss(round$table$pred, y[round$rows]) + 0
  by_row <- rowsum(loss, round$rows, na.rm = TRUE) / rowsum(1 - is.na(loss), round$rows)
  fitted <- apparent$table$pred
  rule$metric(blend_632_plus(
    colMeans(rule$loss(fitted, y), na.rm = TRUE), colMeans(by_row, na.rm = TRUE),
    apply(fitted, 2L, function(pred) rule$chance(pred[!is.na(pred)], y))
  ))
}

# The apparent predictions scored against shuffled outcomes.
chance_scores <- function(job, apparent, shuffles = 20L) {
  total <- length(apparent$rows)
  table <- pick_predictions(apparent$table, rep(seq_len(total), shuffles), rep(total, shuffles))
  set.seed(apparent$tasks$seeds[[1L]][1L])
  shuffled <- unlist(lapply(rep(total, shuffles), sample.int))
  mean_scores(score_table(job, table, shuffled), apparent)
}
