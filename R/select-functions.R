#' Functions for recursive feature elimination
#'
#' Lists for the `functions` of [rfeControl()]. Copy one and replace its elements to change it:
#'
#' | Element | Returns |
#' |---|---|
#' | `summary(data, lev, model)` | named metrics, as in [trainControl()] |
#' | `fit(x, y, first, last, ...)` | a model; `first` marks the full set and `last` the final fit |
#' | `pred(object, x)` | predictions, or a data frame of `pred` and class probabilities |
#' | `rank(object, x, y)` | a data frame of `Overall` and `var`, most important first |
#' | `selectSize(x, metric, maximize)` | the size to keep |
#' | `selectVar(y, size)` | the names of the predictors to keep |
#'
#' | List | Model | Ranks by |
#' |---|---|---|
#' | `lmFuncs` | [lm()] | the size of the slopes, so scale the predictors first |
#' | `lrFuncs` | logistic regression | the size of the z statistics |
#' | `ldaFuncs` | linear discriminants; needs MASS | [filterVarImp()] |
#' | `nbFuncs` | naive Bayes on kernel densities; needs klaR | [filterVarImp()] |
#' | `rfFuncs` | a random forest | permutation importance |
#' | `treebagFuncs` | bagged trees; needs ipred | the gains of the splits |
#' | `caretFuncs` | [train()], with the other arguments of [rfe()] | [varImp()] |
#'
#' While `fit` and `pred` are unchanged, the resampled fits of `lmFuncs`, `lrFuncs`, `ldaFuncs` and
#' `rfFuncs` run on the native engine.
#'
#' @param x The metrics of each size, which is in the column `Variables`.
#' @param metric The column to choose by.
#' @param maximize Whether larger is better.
#' @param tol The percentage by which a smaller size may fall short of the best.
#' @param y The ranks in every resample: a data frame of `Overall` and `var`.
#' @param size The number of predictors to keep.
#' @return `pickSizeBest()` returns the smallest of the best sizes, and `pickSizeTolerance()` the
#'   smallest within `tol`. `pickVars()` returns the predictors of highest mean importance.
#' @examples
#' profile <- data.frame(Variables = c(2, 4, 8), RMSE = c(3.4, 3.02, 3))
#' pickSizeBest(profile, "RMSE", maximize = FALSE)
#' pickSizeTolerance(profile, "RMSE", tol = 1, maximize = FALSE)
#' pickVars(data.frame(Overall = c(1, 3, 4, 1), var = c("a", "b", "a", "b")), size = 1)
#'
#' # One list's steps, as rfe() calls them.
#' fit <- lmFuncs$fit(mtcars[2:5], mtcars$mpg, first = TRUE, last = FALSE)
#' lmFuncs$rank(fit, mtcars[2:5], mtcars$mpg)
#' sapply(list(caretFuncs, ldaFuncs, lrFuncs, nbFuncs, rfFuncs, treebagFuncs), names)
#' @name rfe_functions
#' @export
pickSizeBest <- function(x, metric, maximize) {
  x <- by_size(x)
  x$Variables[best(x, metric, maximize)]
}

#' @rdname rfe_functions
#' @export
pickSizeTolerance <- function(x, metric, tol = 1.5, maximize) {
  x <- by_size(x)
  x$Variables[tolerance(x, metric, tol, maximize)]
}

by_size <- function(x) {
  if (!"Variables" %in% colnames(x)) abort("`x` must have a column `Variables`.")
  x <- as.data.frame(x)
  take_rows(x, order(x$Variables))
}

#' @rdname rfe_functions
#' @export
pickVars <- function(y, size) utils::head(names(mean_importance(y)), check_count(size))

# By predictor, from the highest down.
mean_importance <- function(ranks) {
  if (!is.list(ranks) || !is.numeric(ranks[["Overall"]]) || is.null(ranks[["var"]])) {
    abort("The ranks must have the columns `Overall` and `var`.")
  }
  means <- vapply(split(ranks$Overall, as.character(ranks$var)), mean, 0, na.rm = TRUE)
  means[order(means, decreasing = TRUE)]
}

# The ranking of the columns of `x`, from a list of `scores` of the model's `terms`. A factor scores
# as its best dummy column, and a column that the model does not mention scores zero.
rank_predictors <- function(scores, terms, x) {
  columns <- column_names(x)
  scores <- as.list(scores)
  # A class's score must not take the place of a column that rfe() adds.
  taken <- names(scores) %in% c("var", "Variables")
  names(scores)[taken] <- paste0(names(scores)[taken], ".1")
  scores$Overall <- scores[["Overall"]] %||% (Reduce(`+`, scores) / length(scores))
  ranked <- order(scores$Overall, decreasing = TRUE, na.last = NA)
  owners <- term_owners(terms, x)[ranked]
  first <- !is.na(owners) & !duplicated(owners)
  unmentioned <- which(!seq_along(columns) %in% owners)
  scores <- lapply(scores, function(score) c(unname(score)[ranked[first]], 0 * unmentioned))
  ranking <- new_frame(c(scores, list(var = columns[c(owners[first], unmentioned)])))
  `attr<-`(ranking, "row.names", ranking$var)
}

# The position in `x` of the column that each term comes from.
term_owners <- function(terms, x) {
  columns <- column_names(x)
  owners <- match(terms, columns)
  if (anyNA(owners)) {
    terms <- gsub("`", "", terms, fixed = TRUE)
    owners <- match(terms, gsub("`", "", columns, fixed = TRUE))
    renamed <- match(terms, plain_names(columns))
    owners[is.na(owners)] <- renamed[is.na(owners)]
    factors <- which(!numeric_columns(x))
    for (j in factors[order(-nchar(columns[factors]))]) {
      owners[is.na(owners) & startsWith(terms, columns[j])] <- j
    }
  }
  owners
}

rank_by_table <- function(importance, x) rank_predictors(importance, rownames(importance), x)

# `pred` beside the class probabilities.
with_probabilities <- function(pred, probabilities) {
  data.frame(pred = pred, unclass(as.matrix(probabilities, TRUE)), check.names = FALSE)
}

# For models whose predict() takes `type = "prob"`.
predict_with_probabilities <- function(object, x) {
  pred <- predict(object, x)
  if (is.factor(pred)) with_probabilities(pred, predict(object, x, type = "prob")) else pred
}

new_rfe_functions <- function(fit, pred, rank) {
  list(
    summary = function(data, lev = NULL, model = NULL) defaultSummary(data, lev, model),
    fit = fit, pred = pred, rank = rank, selectSize = pickSizeBest, selectVar = pickVars
  )
}

#' @rdname rfe_functions
#' @format NULL
#' @export
lmFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, ...) {
    if (!is.numeric(y)) abort("A linear model needs a numeric outcome. For classes try `lrFuncs`.")
    fit_by_formula(quote(lm), x, y, NULL, ...)
  },
  pred = function(object, x) predict(object, as.data.frame(x)),
  rank = function(object, x, y) {
    rank_predictors(list(Overall = abs(coef(object))[-1L]), names(coef(object))[-1L], x)
  }
)

#' @rdname rfe_functions
#' @format NULL
#' @export
lrFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, ...) {
    if (nlevels(y) != 2L) abort("`lrFuncs` needs two classes, but the outcome has %d.", nlevels(y))
    fit <- fit_by_formula(quote(glm), x, y, NULL, family = "binomial", ...)
    fit$obsLevels <- levels(y)
    fit
  },
  pred = function(object, x) {
    classes <- object$obsLevels
    second <- predict(object, as.data.frame(x), type = "response")
    answer <- setNames(data.frame(1 - second, second), classes)
    answer$pred <- factor(classes[1L + (second > 0.5)], classes)
    answer
  },
  rank = function(object, x, y) rank_by_table(varImp(object), x)
)

#' @rdname rfe_functions
#' @format NULL
#' @export
ldaFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, ...) {
    check_installed("MASS", "Linear discriminant analysis")
    MASS::lda(column_matrix(x, seq_len(ncol(x))), y, ...)
  },
  pred = function(object, x) {
    check_installed("MASS", "Linear discriminant analysis")
    answer <- predict(object, x)
    with_probabilities(answer$class, answer$posterior)
  },
  rank = function(object, x, y) rank_by_table(filterVarImp(x, y), x)[c("Overall", "var")]
)

#' @rdname rfe_functions
#' @format NULL
#' @export
nbFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, usekernel = TRUE, fL = 2, ...) {
    check_installed("klaR", "Naive Bayes")
    data <- list(x = plain_frame(x), grouping = y)
    call_fitter(quote(klaR::NaiveBayes), data, usekernel = usekernel, fL = fL, ...)
  },
  pred = function(object, x) {
    posterior <- nb_posterior(object, x)
    with_probabilities(top_class(posterior), posterior)
  },
  rank = function(object, x, y) rank_by_table(filterVarImp(x, y), x)
)

#' @rdname rfe_functions
#' @format NULL
#' @export
rfFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, importance = TRUE, ...) {
    fit_random_forest(x, y, importance = importance, ...)
  },
  pred = function(object, x) {
    if (is.null(object$classes)) {
      return(predict(object, x))
    }
    votes <- predict(object, x, type = "prob")
    with_probabilities(top_class(votes / rep(object$forest$cutoff, each = nrow(x))), votes)
  },
  rank = function(object, x, y) rank_by_table(rf_importance(object), x)
)

#' @rdname rfe_functions
#' @format NULL
#' @export
treebagFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, ...) {
    check_installed("ipred", "Bagging")
    call_fitter(quote(ipred::ipredbagg), list(y = y, X = plain_frame(x)), ...)
  },
  pred = function(object, x) {
    check_installed("ipred", "Bagging")
    predict_with_probabilities(object, plain_frame(x))
  },
  rank = function(object, x, y) rank_by_table(varImp(object), x)
)

#' @rdname rfe_functions
#' @format NULL
#' @export
caretFuncs <- new_rfe_functions(
  fit = function(x, y, first, last, ...) train(x, y, ...),
  pred = function(object, x) {
    if (object$control$classProbs) predict_with_probabilities(object, x) else predict(object, x)
  },
  rank = function(object, x, y) rank_by_table(varImp(object, scale = FALSE)$importance, x)
)
