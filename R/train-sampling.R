# Balancing the classes of the training rows.

# NULL, or caret's `list(name, func, first)`.
check_sampling <- function(sampling) {
  if (is.null(sampling) || identical(sampling, "none")) {
    return(NULL)
  }
  if (is.function(sampling)) {
    return(list(name = "custom", func = sampling, first = TRUE))
  }
  if (is.list(sampling) && is.function(sampling$func)) {
    first <- check_flag(sampling$first %||% TRUE, "sampling$first")
    return(list(name = sampling$name %||% "custom", func = sampling$func, first = first))
  }
  name <- if (is.character(sampling) && length(sampling) == 1L) tolower(sampling) else ""
  if (!name %in% c("down", "up")) {
    abort(
      "`sampling` must be \"down\", \"up\" or a `function(x, y)` (as for SMOTE or ROSE), not %s.",
      describe(sampling)
    )
  }
  list(name = name, func = switch(name, down = sample_down, up = sample_up), first = TRUE)
}

sample_down <- function(x, y) take_data(list(x = x, y = y), balance_rows(y, "down"))

sample_up <- function(x, y) take_data(list(x = x, y = y), balance_rows(y, "up"))

picks_rows <- function(sampling) {
  identical(sampling$func, sample_down) || identical(sampling$func, sample_up)
}

# Weights and offsets follow their rows.
sample_data <- function(data, sampling) {
  if (picks_rows(sampling)) {
    return(take_data(data, balance_rows(data$y, sampling$name)))
  }
  x <- data$x
  rownames(x) <- paste0("row", seq_len(nrow(x)))
  sampled <- sampling$func(x, data$y)
  if (!is.list(sampled) || is.null(sampled$x) || NROW(sampled$x) != length(sampled$y)) {
    abort("The `sampling` function must return `list(x, y)`, with one `y` for each row of `x`.")
  }
  if (!is.null(data$weights) || !is.null(data$offset)) {
    data <- take_data(data, trace_rows(sampled$x, rownames(x)))
  }
  data$x <- conform_columns(as_predictors(sampled$x, "sampling"), take_rows(x, integer()))
  if (is.matrix(x)) data$x <- as.matrix(data$x)
  data$y <- conform_factor(sampled$y, data$y[0L], "y")
  data
}

# Subsetting a data frame marks a repeated row as "row7.1".
trace_rows <- function(sampled, original_names) {
  rows <- match(sub("\\.[0-9]+$", "", rownames(sampled)), original_names)
  if (!length(rows) || anyNA(rows)) {
    abort("`weights` cannot follow their rows: the `sampling` function must keep row names.")
  }
  rows
}
