# The candidates of a run, and the fits that serve them.

plan_candidates <- function(job, grid, length) {
  single <- job$control$method == "none"
  if (is.null(grid)) grid <- default_grid(job, length %||% if (single) 1L else 3L)
  grid <- check_grid(grid, job$model, job$method)
  if (single && nrow(grid) > 1L) {
    abort(
      "Without resampling there must be one candidate, but `tuneGrid` or `tuneLength` gives %d.",
      nrow(grid)
    )
  }
  # Out-of-bag estimates come from whole models, not from submodels.
  collapse_submodels(grid, if (job$control$method != "oob") job$model$loop)
}

# As in caret, only a model with several parameters has its grid made from pre-processed data.
default_grid <- function(job, length) {
  x <- job$data$x
  if (!is.null(job$preProcess) && nrow(job$model$parameters) > 1L) {
    fitted <- preprocess_fit(x, job$data$y, job$preProcess, job$control$preProcOptions)
    x <- preprocess_apply(fitted, x)
  }
  needs_package <- is.null(choose_native(job, replace(job$data, "x", list(x)), task = "fit"))
  if (needs_package) check_model_installed(job$model, job$method)
  grid <- job$model$grid(x = x, y = job$data$y, len = length, search = job$control$search)
  if (job$control$search == "random") utils::head(grid, length) else grid
}

check_grid <- function(grid, model, method, arg = "tuneGrid") {
  parameters <- as.character(model$parameters$parameter)
  if (!is.list(grid) && !is.matrix(grid)) {
    abort("`%s` must be a data frame, not %s.", arg, describe(grid))
  }
  if (is_one_candidate(grid)) grid <- new_frame(grid)
  if (!identical(class(grid), "data.frame")) grid <- as.data.frame(grid, optional = TRUE)
  found <- match_ignoring_case(sub("^\\.", "", names(grid)), parameters)
  if (anyNA(found) || length(found) != length(parameters) || anyDuplicated(found)) {
    abort(
      "`%s` must have the columns %s, but it has %s.",
      arg, quote_names(parameters, 20L), quote_names(names(grid), 20L)
    )
  }
  if (!nrow(grid)) abort("`%s` has no rows.", arg)
  grid <- new_frame(setNames(as.list(grid), parameters[found]))
  # Other people's model lists may give NA a meaning.
  gaps <- if (method %in% builtin_methods) names(grid)[vapply(grid, anyNA, NA)]
  if (length(gaps)) abort("`%s` has missing values in %s.", arg, quote_names(gaps))
  if (nrow(grid) > 1L) take_rows(grid, which(!duplicated(grid))) else grid
}

# Such as `list(cp = 0.01)`, on which as.data.frame() would be slow.
is_one_candidate <- function(grid) {
  is_plain <- function(value) is.atomic(value) && length(value) == 1L && is.null(attributes(value))
  is.vector(grid, "list") && !is.null(names(grid)) && all(vapply(grid, is_plain, NA))
}

# `loop` has a row per fit, and `submodels` the further candidates that each fit can predict for.
# `table` lists all candidates, fit by fit, and `fit` gives each one's row of `loop`.
collapse_submodels <- function(grid, loop) {
  if (!is.function(loop) || nrow(grid) == 1L) {
    return(list(loop = grid, table = grid, fit = seq_len(nrow(grid))))
  }
  collapsed <- loop(grid)
  fits <- new_frame(as.list(collapsed$loop))
  submodels <- collapsed$submodels[seq_len(nrow(fits))]
  fit <- rep(seq_len(nrow(fits)), 1L + vapply(submodels, NROW, 0L))
  table <- as.list(take_rows(fits, fit))
  for (i in which(vapply(submodels, NROW, 0L) > 0L)) {
    for (name in names(submodels[[i]])) {
      table[[name]][which(fit == i)[-1L]] <- submodels[[i]][[name]]
    }
  }
  list(loop = fits, submodels = submodels, table = new_frame(table), fit = fit)
}

# One string per row, to match candidates by.
candidate_keys <- function(table) do.call(paste, c(unname(as.list(table)), sep = "\r"))
