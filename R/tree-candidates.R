# Grids that reach past what a learner can fit. As in caret, such a candidate fails alone.

# Calls `binding` with the `settings(param)` of each candidate for which that is no error.
resample_sound <- function(job, grid, binding, settings) {
  candidates <- lapply(seq_len(nrow(grid)), function(i) {
    tryCatch(settings(take_rows(grid, i)), error = identity)
  })
  sound <- !vapply(candidates, inherits, NA, "error")
  if (all(sound)) {
    return(binding(job, candidates))
  }
  if (!any(sound)) stop(candidates[[1L]])
  job$problems <- lapply(job$problems, function(problem) {
    replace(problem, "seeds", list(c(matrix(problem$seeds, nrow(grid))[sound, ])))
  })
  tables <- native(binding(job, candidates[sound]), colnames(job$problems[[1L]]$values))
  Map(restore_unsound, tables, job$problems, MoreArgs = list(candidates, sound))
}

# From the table of the `sound` candidates to that of all. The others hold their errors.
restore_unsound <- function(table, problem, candidates, sound) {
  places <- match(seq_along(sound), which(sound))
  table$pred <- table$pred[, places, drop = FALSE]
  if (length(table$prob)) {
    table$prob <- replace(table$prob[places], !sound, list(table$prob[[1L]] * NA))
  }
  renumbered <- lapply(table$failures, function(failure) {
    replace(failure, "candidates", list(which(sound)[failure$candidates]))
  })
  refused <- lapply(which(!sound), function(i) {
    list(splits = seq_along(problem$test), candidates = i, cause = candidates[[i]]["message"])
  })
  replace(table, "failures", list(c(renumbered, refused)))
}
