# The formula interface: from a formula and a data frame to the data of a run.

# For a method with the arguments of train.formula(), given its `frame` and its `caller`.
formula_method_data <- function(settings, frame, caller, given = formula_arguments(frame, caller)) {
  imputes <- any(c(names(settings$preProcess), unlist(settings$preProcess)) %in% imputation_steps)
  lets_gaps_in <- imputes && eval(quote(missing(na.action)), frame)
  formula_data(
    frame$form, given$data, settings, given$weights, given$subset,
    if (lets_gaps_in) na.pass else frame$na.action, frame$contrasts
  )
}

formula_arguments <- function(frame, caller) {
  data <- if (!is.null(frame$data)) as.data.frame(as_predictors(frame$data, "data"))
  # An argument that names no column is evaluated as usual, which also works through wrappers.
  among_columns <- function(name) {
    expr <- do.call(substitute, list(as.name(name), frame))
    if (any(all.vars(expr) %in% names(data))) eval(expr, data, caller) else frame[[name]]
  }
  list(data = data, weights = among_columns("weights"), subset = among_columns("subset"))
}

formula_data <- function(form, data, settings, weights, subset, na_action, contrasts) {
  if (length(form) != 3L) abort("The formula needs an outcome on its left, as in `y ~ .`.")
  outcome <- evaluate_outcome(form, data)
  y <- as_outcome(outcome, settings$model)
  data <- with_outside_columns(form, data, NROW(y))
  predictors <- predictor_columns(form, data)
  if (length(weights) && length(weights) != nrow(data)) check_weights(weights, nrow(data))

  columns <- c(list(.outcome = y), .subset(data, predictors))
  table <- new_frame(columns, row_names = attr(data, "row.names"))
  table$.weights <- weights
  used <- select_rows(table, subset, na_action, deparse1(form[[2L]]))
  # Text has the levels of the rows that are used, whereas a factor keeps its own.
  if (is.character(outcome)) used$table$.outcome <- droplevels(used$table$.outcome)
  design <- if (is.null(contrasts) && lists_columns(form[[3L]], names(data))) {
    column_design(used$table[1L + seq_along(predictors)], encode = TRUE)
  } else {
    fix_levels(terms_design(form, data, predictors, contrasts), used$table)
  }

  source <- list(
    by_formula = TRUE, design = design, given = nrow(data), rows = used$rows,
    predictors = length(predictors),
    table = if (settings$control$returnData) used$table, na.action = used$omitted,
    terms = design$terms %||% plain_terms(form, data, predictors)
  )
  inputs <- apply_design(design, used$table)
  check_transformed(inputs, used$table)
  weights <- check_weights(used$table[[".weights"]], nrow(used$table))
  training_data(inputs, used$table[[".outcome"]], weights, source, used$table, settings$model)
}

evaluate_outcome <- function(form, data) {
  tryCatch(eval(form[[2L]], data, environment(form)), error = function(error) {
    abort("The outcome `%s` is not in `data`: %s", deparse1(form[[2L]]), conditionMessage(error))
  })
}

# A variable from the workspace with a value for each row is a predictor like any other:
# new data must bring its own.
with_outside_columns <- function(form, data, rows) {
  data <- data %||% new_frame(setNames(list(), character()), rows)
  if (nrow(data) != rows) {
    abort("`data` has %d rows, but the outcome has %d values.", nrow(data), rows)
  }
  for (name in setdiff(all.vars(form[[3L]]), c(".", names(data)))) {
    value <- get0(name, environment(form))
    if (is.atomic(value) && NROW(value) == rows) data[[name]] <- value
  }
  data
}

predictor_columns <- function(form, data) {
  named <- all.vars(form[[3L]])
  others <- names(data)[!names(data) %in% all.vars(form[[2L]])]
  columns <- unlist(lapply(named, function(name) if (name == ".") others else name))
  check_unique_names(names(data)[names(data) %in% c(columns, all.vars(form))], "data")
  columns <- intersect(columns, names(data))
  # As in lm(), the outcome does not predict itself, and a column taken out with `-` is not needed.
  if (is.name(form[[2L]])) columns <- setdiff(columns, as.character(form[[2L]]))
  setdiff(columns, subtracted_columns(form[[3L]]))
}

# The names taken out at the end of `. - a - b`, unless the rest of the formula uses them.
subtracted_columns <- function(rhs) {
  removed <- character()
  while (is.call(rhs) && identical(rhs[[1L]], quote(`-`)) && is.name(rhs[[length(rhs)]])) {
    removed <- c(removed, as.character(rhs[[length(rhs)]]))
    rhs <- rhs[[2L]]
  }
  setdiff(removed, all.vars(rhs))
}

# Whether the right side only lists columns. Those need no terms object, whose size is quadratic.
lists_columns <- function(rhs, columns) {
  removed <- subtracted_columns(rhs)
  symbols <- all.names(rhs)
  constants <- 2L * sum(symbols %in% c("+", "-")) + 1L - length(symbols)
  all(symbols %in% c("+", "-", ".", columns)) && !constants &&
    sum(symbols == "-") == length(removed)
}

# Other packages read `$terms`, so all but very wide fits have them.
plain_terms <- function(form, data, predictors) {
  if (length(predictors) <= 500L) {
    terms <- terms(form, data = data[0L, , drop = FALSE])
    variables <- intersect(all.vars(terms), names(data))
    structure(
      terms,
      .Environment = topenv(environment(form)), dataClasses = vapply(data[variables], .MFclass, "")
    )
  }
}

# Applies `subset` and `na.action`. The latter may also fill values in.
select_rows <- function(table, subset, na_action, outcome_name) {
  rows <- seq_len(nrow(table))
  if (!is.null(subset)) {
    rows <- subset_rows(subset, table)
    table <- table[rows, , drop = FALSE]
  }
  if (!anyNA(table, recursive = TRUE)) {
    return(list(table = table, rows = rows))
  }
  na_action <- match.fun(na_action %||% na.pass)
  if (identical(na_action, na.fail)) {
    incomplete <- names(table)[vapply(table, anyNA, NA)]
    abort(
      "There are missing values in %s. Use `na.action = na.omit`, or impute with `preProcess`.",
      quote_names(replace(incomplete, incomplete == ".outcome", outcome_name))
    )
  }
  kept <- na_action(table)
  rows <- rows[match(row.names(kept), row.names(table))]
  list(table = kept, rows = rows, omitted = attr(kept, "na.action"))
}

subset_rows <- function(subset, table) {
  rows <- if (is.logical(subset)) {
    if (length(subset) == nrow(table)) which(subset)
  } else if (is.character(subset)) {
    match(subset, row.names(table))
  } else if (is.numeric(subset)) {
    seq_len(nrow(table))[subset]
  }
  if (is.null(rows) || anyNA(rows)) {
    abort("`subset` must be row numbers, or a flag for each of the %d rows.", nrow(table))
  }
  rows
}

# log() of a negative number makes missing values that `na.action` never saw.
check_transformed <- function(inputs, table) {
  if ((anyNA(inputs$x) || anyNA(inputs$offset)) && !anyNA(table, recursive = TRUE)) {
    terms <- c(colnames(inputs$x)[is.na(colSums(inputs$x))], if (anyNA(inputs$offset)) "offset()")
    abort("The formula makes missing values in %s.", quote_names(terms))
  }
}
