model_nb <- function() {
  new_model(
    label = "Naive Bayes",
    library = "klaR",
    type = "Classification",
    parameters = c(
      fL = "Laplace Correction", usekernel = "Distribution Type", adjust = "Bandwidth Adjustment"
    ),
    classes = c(usekernel = "logical"),
    grid = function(x, y, len = NULL, search = "grid") {
      expand.grid(usekernel = c(TRUE, FALSE), fL = 0, adjust = 1)
    },
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      call_fitter(
        quote(klaR::NaiveBayes), list(x = plain_frame(x), grouping = droplevels(y)),
        usekernel = param$usekernel, fL = param$fL, adjust = param$adjust, ...
      )
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      top_class(nb_posterior(modelFit, newdata))
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      class_probabilities(nb_posterior(modelFit, newdata), modelFit$obsLevels)
    },
    predictors = input_columns,
    levels = function(x) x$obsLevels,
    tags = "Bayesian Model",
    # No candidate is simpler than another. caret breaks ties by the grid's first column.
    sort = function(x) sort_rows(x, x[[1L]])
  )
}

# The class probabilities that klaR's predict() gives, a column at a time: row by row, they take a
# hundred times as long as the fit.
nb_posterior <- function(fit, newdata) {
  x <- plain_frame(newdata)
  x <- x[locate_columns(x, fit$varnames)]
  logs <- matrix(log(fit$apriori), nrow(x), length(fit$levels), byrow = TRUE)
  for (j in which(!vapply(x, function(values) all(is.na(values)), NA))) {
    if (!is.table(fit$tables[[j]]) && !is.numeric(x[[j]])) {
      abort_not_numeric(names(x)[j])
    }
    likelihoods <- nb_likelihoods(fit$tables[[j]], x[[j]])
    likelihoods[likelihoods == 0] <- 0.001
    # A value that is missing, or a new level, tells nothing.
    likelihoods[rowSums(!is.na(likelihoods)) == 0L, ] <- 1
    logs <- logs + log(likelihoods)
  }
  # A class in which a column was always missing cannot have a value there.
  logs[is.na(logs)] <- -Inf
  odds <- exp(logs - logs[cbind(seq_len(nrow(x)), max.col(logs, "first"))])
  `dimnames<-`(odds / rowSums(odds), list(if (.row_names_info(x) > 0L) rownames(x), fit$levels))
}

# Values by classes. `table` has each class's shares of the levels, its density, or its mean and sd.
nb_likelihoods <- function(table, values) {
  if (is.table(table)) {
    return(t(unclass(table))[level_codes(values, colnames(table)), , drop = FALSE])
  }
  by_class <- if (is.list(table)) {
    lapply(table, function(density) density$y[nearest_point(values, density$x)])
  } else {
    Map(stats::dnorm, list(values), table[, 1L], table[, 2L])
  }
  matrix(unlist(by_class, use.names = FALSE), length(values), length(by_class))
}

# The position in an ascending `grid` that is nearest to each value, the lower one among equals.
nearest_point <- function(values, grid) {
  below <- findInterval(values, grid, all.inside = TRUE)
  below + (grid[below + 1L] - values < values - grid[below])
}
