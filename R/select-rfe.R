#' Recursive feature elimination
#'
#' Within each resample, `rfe()` ranks the predictors, refits on the best of them at each of
#' `sizes`, and scores the held-out rows. It then chooses a size, and fits the final model to the
#' predictors that ranked best across the resamples. `rfeIter()` is the work on one split.
#'
#' @section Differences from caret:
#' * Forests are grown natively, so the numbers of [rfFuncs] agree with caret's only statistically.
#' * Factors and odd column names work with every built-in set of functions.
#' * A `summary` function gets the columns that it gets in [train()].
#' * `update()` also changes `optsize`. Recipes are not supported.
#'
#' @param x A matrix or data frame of predictors.
#' @param y The outcome: numbers or classes.
#' @param sizes The numbers of predictors to try. All of them together are always tried.
#' @param metric,maximize The metric that chooses the size, and its direction, as in [train()].
#' @param rfeControl The result of [rfeControl()].
#' @param ... Arguments for the `fit` function. With a formula, also those of the default method.
#' @param form,data,subset,na.action,contrasts As in [train()]. Factors become dummy columns, which
#'   are selected one by one.
#' @param testX,testY The held-out predictors and outcome.
#' @param label The split's name in the log.
#' @param seeds A seed for each size, from the full set down, or `NA`.
#' @return `rfe()` returns a list with the `results` by size, the chosen size `optsize`, its
#'   predictors `optVariables`, the final `fit`, the ranks in each resample `variables`, and the
#'   metrics of each `resample`: see [rfe_methods]. `rfeIter()` returns the ranks at each size
#'   `finalVariables` and the predictions `pred`.
#' @examples
#' set.seed(1)
#' profile <- rfe(
#'   scale(mtcars[-1]), mtcars$mpg,
#'   sizes = 1:4, rfeControl = rfeControl(lmFuncs, method = "cv", number = 5)
#' )
#' profile
#' predictors(profile)
#'
#' rfeIter(trees[1:25, 1:2], trees$Volume[1:25], trees[26:31, 1:2], trees$Volume[26:31],
#'   sizes = 1, rfeControl = rfeControl(lmFuncs)
#' )$finalVariables
#' @export
rfe <- function(x, ...) UseMethod("rfe")

#' @rdname rfe
#' @export
rfe.default <- function(x, y, sizes = 2^(2:4), metric = NULL, maximize = NULL,
                        rfeControl = caretrs::rfeControl(), ...) {
  run_rfe(
    .data = selection_data(x, y), .call = match.call(),
    sizes = sizes, metric = metric, maximize = maximize, rfeControl = rfeControl, ...
  )
}

#' @rdname rfe
#' @export
rfe.formula <- function(form, data = NULL, ..., subset = NULL, na.action = na.fail,
                        contrasts = NULL) {
  training <- selection_formula_data(environment(), parent.frame())
  run_rfe(.data = training, .call = match.call(), ...)
}

run_rfe <- function(.data, .call, sizes = 2^(2:4), metric = NULL, maximize = NULL,
                    rfeControl = caretrs::rfeControl(), ...) {
  started <- list(run = proc.time())
  control <- check_rfe_control(rfeControl)
  sizes <- subset_sizes(sizes, ncol(.data$x))
  job <- new_selection_job(.data, control, list(...), length(sizes))
  local_callers_stream(control$seeds)
  job[c("sizes", "shortcut")] <- list(sizes, find_shortcut(job))
  if (!is.null(maximize)) check_flag(maximize)
  goal <- choose_metric(job, list(metric = metric, maximize = maximize))

  resamples <- run_selection(job, eliminate, fit_subset, length(sizes))
  round <- score_selection(job, resamples, new_frame(list(Variables = sizes)))
  variables <- stack_rankings(lapply(resamples, `[[`, "found"), job$plan)
  size <- job$functions$selectSize(round$results, metric = goal$metric, maximize = goal$maximize)
  check_count(size, max = sizes[1L], arg = "selectSize()")

  started$final <- proc.time()
  cells <- selection_cells(job, round)
  fields <- c(
    list(
      pred = if (control$saveDetails) selection_predictions(job, round), variables = variables,
      results = round$results
    ),
    fit_best_subset(job, .data, variables, size),
    list(call = .call, control = NULL, resample = resamples_by_size(job, round, cells, size)),
    goal, list(perfNames = job$metrics, times = NULL, resampledCM = cells)
  )
  finish_selection(fields, "rfe", job, .data, control, started)
}

check_rfe_control <- function(control) {
  check_selection_control(control, names(caretFuncs), "rfeControl")
}

# From the full set down.
subset_sizes <- function(sizes, columns) {
  if (!is.numeric(sizes) || anyNA(sizes) || any(sizes < 1 | sizes != trunc(sizes))) {
    abort("`sizes` must be whole numbers of at least 1, not %s.", describe(sizes))
  }
  sort(unique(c(columns, sizes[sizes < columns])), decreasing = TRUE)
}

# One resample: predictions at each size, and the ranking of the predictors kept at that size.
# The engine may have taken the job's `first_step` already.
eliminate <- function(job, train, test, seeds, label) {
  sizes <- job$sizes
  tables <- rankings <- subsets <- vector("list", length(sizes))
  for (k in seq_along(sizes)) {
    if (length(seeds)) set.seed(seeds[k])
    kept <- seq_len(sizes[k])
    subsets[[k]] <- if (k == 1L) column_names(job$data$x) else rankings[[k - 1L]]$var[kept]
    step <- take_step(job, train, test, subsets[[k]], k == 1L, label)
    tables[k] <- list(step$table)
    rankings[[k]] <- step$ranking %||% take_rows(rankings[[k - 1L]], kept)
  }
  sized <- function(ranking, size) c(ranking, list(Variables = rep(size, size)))
  list(tables = tables, subsets = subsets, found = Map(sized, rankings, sizes))
}

# The `table` of a fit to `columns`, unless the engine will make it, and any new `ranking`.
take_step <- function(job, train, test, columns, first, label) {
  ranks <- first || job$control$rerank
  taken <- if (first) job$first_step
  if (is.null(taken) && (is.null(job$shortcut) || (ranks && is.null(job$shortcut$rank)))) {
    return(fit_subset(job, train, test, columns, ranks, label))
  }
  logged(job, c("fit", label, "size:", length(columns)), NULL)
  # The stream moves on as if the set had fitted.
  if (!is.null(taken)) draw_stream_seed()
  rank <- function() list(ranking = job$shortcut$rank(take_columns(train$x, columns), train$y))
  if (ranks) logged(job, c("imp", label), taken %||% rank())
}

logged <- function(job, text, expr) {
  if (job$control$verbose) {
    cat("+(rfe)", text, "\n")
    on.exit(cat("-(rfe)", text, "\n"))
  }
  expr
}

fit_subset <- function(job, train, test, columns, ranks = FALSE, label = "") {
  x <- take_columns(train$x, columns)
  first <- length(columns) == ncol(train$x)
  fit <- logged(
    job, c("fit", label, "size:", length(columns)),
    fit_selection(job, x, train$y, first = first, last = FALSE)
  )
  list(
    table = answer_table(job$functions$pred(fit, take_columns(test$x, columns)), test),
    ranking = if (ranks) {
      logged(job, c("imp", label), check_ranking(job$functions$rank(fit, x, train$y), columns))
    }
  )
}

check_ranking <- function(ranking, columns) {
  if (!is.data.frame(ranking) || is.null(ranking[["var"]])) {
    abort("The `rank` function must return a data frame with a column `var`.")
  }
  ranking$var <- as.character(ranking$var)
  wrong <- c(setdiff(ranking$var, columns), setdiff(columns, ranking$var))
  if (length(wrong) || nrow(ranking) != length(columns)) {
    abort("The `rank` function must list each predictor once, but see %s.", quote_names(wrong))
  }
  ranking
}

stack_rankings <- function(found, plan) {
  pieces <- unlist(found, recursive = FALSE)
  # A resample that lacks a class has no column for it.
  stack <- function(name) {
    unlist(lapply(pieces, function(piece) piece[[name]] %||% (NA * piece$Variables)), FALSE, FALSE)
  }
  columns <- lapply(setNames(nm = unique(unlist(lapply(pieces, names)))), stack)
  each <- length(columns$var) / length(found)
  new_frame(c(columns, if (!plan$pooled) list(Resample = rep(names(plan$train), each = each))))
}

fit_best_subset <- function(job, data, variables, size) {
  chosen <- as.character(job$functions$selectVar(variables, size))
  x <- data$x[, locate_columns(data$x, chosen, "x"), drop = FALSE]
  fit <- fit_selection(job, x, data$y, first = FALSE, last = TRUE)
  list(bestSubset = size, fit = fit, optVariables = chosen, optsize = size)
}

resamples_by_size <- function(job, round, cells, size) {
  if (job$plan$pooled || job$control$returnResamp == "none") {
    return(NULL)
  }
  scores <- score_rows(round, seq_along)
  table <- new_frame(c(scores[-ncol(scores)], cells[-c(1L, length(cells))], scores["Resample"]))
  table <- take_rows(table, order(match(table$Resample, table$Resample), table$Variables))
  if (job$control$returnResamp == "final") table[table$Variables == size, ] else table
}

#' @rdname rfe
#' @export
rfeIter <- function(x, y, testX, testY, sizes, rfeControl = caretrs::rfeControl(), label = "",
                    seeds = NA, ...) {
  control <- check_rfe_control(rfeControl)
  train <- selection_data(x, y)
  test <- train
  test$x <- apply_design(train$source$design, as_predictors(testX))$x
  test$y <- conform_column(as_plain_outcome(testY, nrow(test$x)), train$y, "testY")
  sizes <- subset_sizes(sizes, ncol(train$x))
  seeds <- if (!all(is.na(seeds))) check_seeds(list(seeds, 1L), 1L, length(sizes))[[1L]]
  job <- list(
    data = train, functions = control$functions, control = control, dots = list(...), sizes = sizes
  )
  result <- eliminate(job, train, test, seeds, label)
  table <- join_tables(result$tables)
  rows <- seq_along(test$y)
  predictions <- lapply(seq_along(sizes), function(k) {
    frame <- prediction_frame(table, rows, k, test$y, rows, NULL)
    c(.subset(frame, names(frame) != "rowIndex"), list(Variables = rep(sizes[k], length(rows))))
  })
  ranks <- lapply(result$found, function(ranking) `rownames<-`(new_frame(ranking), ranking$var))
  list(finalVariables = ranks, pred = new_frame(do.call(Map, c(c, predictions))))
}
