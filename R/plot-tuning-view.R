# What a plot of tuning results shows, for lattice and ggplot2 alike: its `data`, the names of the
# columns for `metric`, `x`, `group` and `panels`, the rows of the `chosen` candidate, and titles.

tuning_view <- function(fit, type, metric, transform = NULL) {
  type <- check_choice(type, c("scatter", "line", "level"), "plotType")
  results <- fit$results
  labels <- parameter_labels(fit)
  varying <- varying_columns(results, names(labels))
  if (!length(varying)) abort("Nothing to plot: no tuning parameter has more than 1 value.")
  if (type == "level" && length(varying) < 2L) {
    abort("A level plot needs two tuning parameters with more than 1 value.")
  }
  metric <- check_choice(metric, names(results)[!names(results) %in% names(labels)])
  rows <- do.call(order, unname(.subset(results, varying)))
  results <- lapply(results, `[`, rows)
  view <- list(
    data = new_frame(results[c(metric, varying)], row_names = attr(fit$results, "row.names")[rows]),
    type = type, metric = metric, labels = labels,
    chosen = Reduce(`&`, lapply(varying, function(name) {
      as.character(results[[name]]) == as.character(fit$bestTune[[name]])
    })),
    ylab = sprintf("%s (%s)", metric, scheme_title(fit$control$method)), random = FALSE
  )
  view <- assign_roles(view, varying)
  numbers <- varying[vapply(results[varying], is.numeric, NA)]
  training <- results[[paste0("Train", metric)]]
  if (type != "level" && !is.null(training)) view <- with_training_curve(view, training)
  if (type == "scatter" && identical(fit$control$search, "random") && length(numbers)) {
    view <- panel_per_parameter(view, numbers, setdiff(varying, numbers))
  }
  if (!is.null(transform)) view$data[[view$x]] <- match.fun(transform)(view$data[[view$x]])
  view
}

parameter_labels <- function(fit) {
  table <- fit$modelInfo$parameters
  setNames(as.character(table[["label"]] %||% table$parameter), table$parameter)
}

scheme_title <- function(method) {
  titles <- c(
    boot = "Bootstrap", boot632 = "Bootstrap 632 Rule", boot632plus = "Bootstrap 632+ Rule",
    optimism_boot = "Bootstrap Optimism Estimator", boot_all = "Bootstrap",
    cv = "Cross-Validation", repeatedcv = "Repeated Cross-Validation",
    "5x2cv" = "5x2 Cross-Validation", loocv = "Leave-One-Out Cross-Validation",
    logo = "Leave-One-Group-Out Cross-Validation", lgocv = "Repeated Train/Test Splits",
    oob = "Out of Bag Resampling", timeslice = "Rolling Forecasting Origin Resampling",
    adaptive_cv = "Adaptive Cross-Validation", adaptive_boot = "Adaptive Bootstrap",
    adaptive_lgocv = "Adaptive Repeated Train/Test Splits"
  )
  as.list(titles)[[tolower(method)]] %||% method
}

# The first of `columns` goes on the x axis, the second in the legend, and the rest in panels.
assign_roles <- function(view, columns) {
  title <- function(column) if (column %in% names(view$labels)) view$labels[[column]]
  group <- if (length(columns) > 1L) columns[2L]
  view[c("x", "group", "panels")] <- list(columns[1L], group, columns[-(1:2)])
  view[c("xlab", "legend")] <- list(title(columns[1L]), if (length(group)) title(group))
  view
}

with_training_curve <- function(view, training) {
  rows <- seq_along(training)
  view$data <- take_rows(view$data, c(rows, rows))
  view$data[[view$metric]][-rows] <- training
  view$data$.rows <- gl(2L, length(rows), labels = c("Held-out rows", "Training rows"))
  view$chosen <- c(view$chosen, logical(length(rows)))
  assign_roles(view, c(view$x, ".rows", view$group, view$panels))
}

# The candidates of a random search share no values, so lines and groups would show nothing.
panel_per_parameter <- function(view, numbers, categories) {
  data <- view$data
  view$data <- take_rows(data, rep(seq_len(nrow(data)), length(numbers)))
  view$chosen <- rep(view$chosen, length(numbers))
  view$data$.value <- unlist(data[numbers], use.names = FALSE)
  view$data$.parameter <- gl(length(numbers), nrow(data), labels = view$labels[numbers])
  groups <- c(categories, intersect(".rows", names(data)))
  view[c("x", "panels", "random")] <- list(".value", ".parameter", TRUE)
  view[c("xlab", "group", "legend")] <- list(NULL)
  if (length(groups)) {
    view$data$.group <- interaction(view$data[groups], sep = ", ", drop = TRUE)
    view[c("group", "legend")] <- list(".group", toString(view$labels[categories]))
  }
  view
}

# Turns the columns that are not on a numeric axis into factors. `names` go before strips' values.
with_factors <- function(view, digits, names = NULL) {
  numeric_axis <- view$type == "scatter" && is.numeric(view$data[[view$x]])
  for (column in c(if (!numeric_axis) view$x, view$group, view$panels)) {
    name <- if (column %in% view$panels) as.list(names)[[column]]
    view$data[[column]] <- value_factor(view$data[[column]], digits, name)
  }
  view
}
