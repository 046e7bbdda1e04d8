# Adaptive resampling: after each resample, candidates that are very unlikely to win drop out.

check_adaptive <- function(adaptive) {
  if (!is.list(adaptive)) abort("`adaptive` must be a list, not %s.", describe(adaptive))
  adaptive <- utils::modifyList(eval(formals(trainControl)$adaptive), adaptive)
  check_count(adaptive$min, 2L, arg = "adaptive$min")
  check_number(adaptive$alpha, 1e-7, 0.5, "adaptive$alpha")
  check_flag(adaptive$complete, "adaptive$complete")
  adaptive$method <- check_choice(adaptive$method, c("gls", "BT"), "adaptive$method")
  adaptive
}

resample_racing <- function(job, plan, candidates, goal) {
  rules <- job$control$adaptive
  tasks <- plan_tasks(plan, job$control, NROW(job$data$y))
  total <- length(tasks$test)
  if (rules$min >= total) {
    abort("`adaptive$min` is %d, which leaves none of %d resamples to save.", rules$min, total)
  }
  rounds <- list(run_round(job, take_tasks(tasks, seq_len(rules$min)), candidates))
  alive <- seq_len(nrow(candidates$table))
  done <- rules$min
  while (done < total) {
    if (length(alive) > 1L) alive <- cull(alive, rounds, goal, job$control)
    if (length(alive) == 1L && !rules$complete) break
    upcoming <- if (length(alive) > 1L) done + 1L else (done + 1L):total
    survivors <- collapse_submodels(take_rows(candidates$table, alive), job$model$loop)
    rounds <- c(rounds, list(run_round(job, take_tasks(tasks, upcoming), survivors)))
    done <- max(upcoming)
  }
  c(review_rounds(job, rounds), list(results = race_results(job, rounds)))
}

race_results <- function(job, rounds) {
  first <- rounds[[1L]]
  results <- average_rounds(rounds)
  if (job$control$trainError) {
    trained <- lapply(rounds, function(r) replace(r, "scores", list(training_scores(job, r))))
    results <- add_columns(results, first, colMeans(score_array(trained), na.rm = TRUE), "Train%s")
  }
  runs <- lapply(rounds, function(r) rep(positions_in(r$candidates, first), length(r$table$sizes)))
  results$.B <- tabulate(unlist(runs))[positions_in(results, first)]
  results
}

cull <- function(alive, rounds, goal, control) {
  scores <- score_array(rounds)[, alive, goal$metric]
  losses <- if (goal$maximize) -scores else scores
  keep <- colSums(!is.na(losses)) > 0L
  losses <- na.omit(losses[, keep, drop = FALSE])
  if (nrow(losses) > 1L && ncol(losses) > 1L) {
    test <- switch(control$adaptive$method, gls = survives_gls, BT = survives_bradley_terry)
    keep[keep] <- test(losses, control$adaptive$alpha)
  }
  if (!any(keep)) keep[] <- TRUE
  log_line(
    control, "o ", if (all(keep)) "no models eliminated; " else paste(sum(!keep), "eliminated;"),
    sum(keep), if (sum(keep) == 1L) " remains" else " remain"
  )
  alive[keep]
}

# Models each candidate's gap to the leader, with a common variance and a common correlation within
# resamples. On complete data the generalised least squares estimates are these plain ones.
survives_gls <- function(losses, alpha) {
  leader <- which.min(colMeans(losses))
  gaps <- losses[, -leader, drop = FALSE] - losses[, leader]
  means <- colMeans(gaps)
  degrees <- length(gaps) - ncol(gaps)
  error <- sqrt(sum(sweep(gaps, 2L, means)^2) / degrees / nrow(gaps))
  # A candidate that has matched the leader on every resample adds nothing.
  hopeful <- means - qt(1 - alpha, degrees) * error <= 0 & colSums(gaps != 0) > 0L
  append(hopeful, TRUE, leader - 1L)
}

# Treats each resample as a match between each pair of candidates, with a tie as half a win.
survives_bradley_terry <- function(losses, alpha) {
  leader <- which.min(colMeans(losses))
  pairs <- utils::combn(ncol(losses), 2L)
  margins <- losses[, pairs[2L, ], drop = FALSE] - losses[, pairs[1L, ], drop = FALSE]
  wins <- colMeans(sign(margins) + 1) / 2
  sides <- outer(pairs[1L, ], seq_len(ncol(losses)), `==`) -
    outer(pairs[2L, ], seq_len(ncol(losses)), `==`)
  sides <- sides[, -leader, drop = FALSE]
  matches <- rep(nrow(losses), length(wins))
  fit <- suppressWarnings(glm.fit(sides, wins, matches, family = binomial(), intercept = FALSE))
  error <- sqrt(diag(chol2inv(qr.R(fit$qr))))
  # Without a single win the ability has no finite estimate, and its interval says nothing.
  hopeful <- fit$coefficients + qnorm(1 - alpha) * error > 0 & fit$coefficients > -15
  append(unname(hopeful), TRUE, leader - 1L)
}
