# CART through rpart, tuned over its complexity parameter or its depth.

model_rpart <- function() {
  cart_model(
    parameters = c(cp = "Complexity Parameter"),
    grid = function(x, y, len = NULL, search = "grid") {
      cp <- pruning_sequence(x, y, if (search == "grid") len else Inf)$cp
      values <- if (search != "grid") {
        draw_from(cp, len)
      } else if (length(cp) < len) {
        seq(min(cp), max(cp), length.out = len)
      } else {
        cp[seq_len(len)]
      }
      data.frame(cp = unique(values))
    },
    loop = function(grid) nested_loop(grid, decreasing = FALSE),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      if (last) {
        return(final_rpart(x, y, wts, param$cp, list(...)))
      }
      fit_rpart(x, y, wts, list(cp = param$cp), last, list(...))
    },
    pruning = function(fit, submodels) submodels$cp,
    sort = function(x) sort_rows(x, -x$cp),
    native = function(...) rpart_native(..., parameter = "cp", model = model_rpart)
  )
}

model_rpart2 <- function() {
  cart_model(
    parameters = c(maxdepth = "Max Tree Depth"),
    grid = function(x, y, len = NULL, search = "grid") {
      splits <- pruning_sequence(x, y, 1 + if (search == "grid") min(len, 30) else 30)$splits[-1L]
      depths <- if (any(splits <= 30)) splits[splits <= 30] else 1
      if (search != "grid") {
        return(data.frame(maxdepth = unique(draw_from(depths, len))))
      }
      if (length(depths) < len) {
        what <- "possible values of the max tree depth from the initial fit.\n"
        announce_short_grid(length(depths), what)
      }
      data.frame(maxdepth = utils::head(depths, len))
    },
    loop = function(grid) nested_loop(grid, decreasing = TRUE),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_rpart(x, y, wts, list(maxdepth = param$maxdepth), last, list(...))
    },
    pruning = function(fit, submodels) cp_for_splits(fit$cptable, submodels$maxdepth),
    sort = function(x) sort_rows(x, x$maxdepth),
    native = function(...) rpart_native(..., parameter = "maxdepth", model = model_rpart2)
  )
}

# `pruning(fit, submodels)` gives the complexity at which each submodel cuts the tree.
cart_model <- function(pruning, ...) {
  predictor <- function(type) {
    function(modelFit, newdata, submodels = NULL) {
      cuts <- c(-Inf, if (!is.null(submodels)) pruning(modelFit, submodels))
      predictions <- predict_pruned(modelFit, newdata, cuts, type)
      if (is.null(submodels)) predictions[[1L]] else predictions
    }
  }
  new_model(
    label = "CART", library = "rpart", type = c("Regression", "Classification"),
    predict = predictor("raw"), prob = predictor("prob"),
    predictors = rpart_predictors, varImp = rpart_importance,
    levels = function(x) x$obsLevels,
    trim = function(x) {
      x[c("x", "y", "where", "model")] <- NULL
      x
    },
    tags = c(
      "Tree-Based Model", "Implicit Feature Selection", "Handle Missing Predictor Data",
      "Accepts Case Weights"
    ),
    accepts_na = TRUE, ...
  )
}

# `tuned` overrides the user's `control`.
fit_rpart <- function(x, y, wts, tuned, last, dots) {
  control <- rpart_control(dots, warn = last)
  control[names(tuned)] <- tuned
  dots$control <- control
  # rpart.plot looks for the training data, which the call cannot lead it to.
  dots$model <- dots[["model"]] %||% last
  # rpart keeps either the model frame or the outcome, unless it is asked for both.
  dots$y <- TRUE
  fit <- call_rpart(outcome_frame(with_rpart_names(x), y), wts, dots)
  fit$call <- quote(rpart::rpart(formula = .outcome ~ ., data = data))
  fit
}

call_rpart <- function(data, wts, dots) {
  formula <- outcome_formula()
  call <- as.call(c(quote(rpart::rpart), formula, data = quote(data), dots))
  if (anyNA(data, recursive = TRUE) || any(startsWith("subset", names(dots)))) {
    call$weights <- wts
    return(eval(call))
  }
  # Where no row is left out, a finished model frame saves rpart time.
  frame <- variable_frame(terms(formula, data = data), data, na.pass)
  frame$`(weights)` <- wts
  call$model <- quote(frame)
  fit <- eval(call)
  if (isTRUE(dots$model)) fit$model <- frame
  fit
}

# rpart takes any column name that needs no escape between backticks.
with_rpart_names <- function(x) {
  if (any(grepl("[`\\[:cntrl:]]", colnames(x)))) {
    colnames(x) <- make.unique(gsub("[`\\[:cntrl:]]", "_", colnames(x)))
  }
  x
}

rpart_control <- function(dots, warn = FALSE) {
  own <- !is.na(pmatch(names(dots), names(formals(rpart::rpart)), duplicates.ok = TRUE))
  unknown <- names(dots)[!own & !names(dots) %in% names(formals(rpart::rpart.control))]
  if (length(unknown)) {
    abort("rpart has no argument %s.", quote_names(unknown))
  }
  if (warn && !all(own)) {
    warn(
      "%s has no effect. Pass it as `control = rpart::rpart.control(...)`.",
      quote_names(names(dots)[!own])
    )
  }
  control <- do.call(rpart::rpart.control, as.list(dots[["control"]]))
  control$xval <- 0L
  control
}

# As in caret, a smaller `maxdepth` is served by the smallest subtree with that many splits.
cp_for_splits <- function(table, splits) {
  c(table[, "CP"], -Inf)[findInterval(splits, table[, "nsplit"], left.open = TRUE) + 1L]
}

final_rpart <- function(x, y, wts, cp, dots) {
  tuned <- list(cp = 0)
  tuned$maxdepth <- surviving_depth(x, y, wts, dots, cp)
  fit <- rpart::prune(fit_rpart(x, y, wts, tuned, TRUE, dots), cp)
  if (!is.null(tuned$maxdepth)) fit$control$maxdepth <- rpart_control(dots)$maxdepth
  fit
}
