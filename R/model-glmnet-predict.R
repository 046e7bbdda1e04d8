# Predicting from glmnet's fits.

# `answer(scores)` at the fit's own penalty, or a list of that and the same for its submodels.
# The scores are a column of numbers, or the probabilities of the classes.
each_penalty <- function(fit, newdata, submodels, answer) {
  x <- native_features(newdata)$values
  answers <- lapply(c(fit$lambdaOpt, submodels$lambda), function(lambda) {
    answer(glmnet_scores(glmnet_values(fit, x, lambda), fit$classnames, rownames(newdata)))
  })
  if (is.null(submodels)) answers[[1L]] else answers
}

# The response, or for several classes the linear score of each. glmnet's own predict() spends its
# time on sparse algebra, and its multinomial probabilities overflow far from the origin.
glmnet_values <- function(fit, x, lambda) {
  if (!inherits(fit, c("elnet", "lognet", "multnet")) || inherits(fit, "relaxed") || fit$offset) {
    # A fit read from a file finds its method only once the package is loaded.
    check_installed("glmnet", "This fit")
    type <- if (inherits(fit, "multnet")) "link" else "response"
    return(matrix(predict(fit, x, s = lambda, type = type), nrow(x)))
  }
  shares <- path_shares(fit$lambda, lambda)
  paths <- if (is.list(fit$beta)) fit$beta else list(fit$beta)
  slopes <- matrix(vapply(paths, blend_columns, numeric(ncol(x)), shares), ncol(x))
  # As in glmnet, a column without a slope may hold anything.
  used <- rowSums(slopes != 0) > 0
  if (!all(used)) x <- x[, used, drop = FALSE]
  intercepts <- matrix(fit$a0, length(paths)) %*% shares
  links <- x %*% slopes[used, , drop = FALSE] + rep(intercepts, each = nrow(x))
  if (inherits(fit, "lognet")) plogis(links) else links
}

# The share of each point of the `path` in the line between the two around `lambda`.
path_shares <- function(path, lambda) {
  above <- sum(path > lambda)
  shares <- numeric(length(path))
  if (above %in% c(0L, length(path))) {
    return(replace(shares, max(above, 1L), 1))
  }
  along <- (path[above] - lambda) / (path[above] - path[above + 1L])
  replace(shares, above + 0:1, c(1 - along, along))
}

# The product of a sparse matrix, compressed by column, and `shares` that are nearly all zero.
blend_columns <- function(sparse, shares) {
  total <- numeric(sparse@Dim[1L])
  for (column in which(shares > 0)) {
    cells <- sparse@p[column] + seq_len(sparse@p[column + 1L] - sparse@p[column])
    rows <- sparse@i[cells] + 1L
    total[rows] <- total[rows] + shares[column] * sparse@x[cells]
  }
  total
}

glmnet_scores <- function(scores, classes, rows) {
  if (ncol(scores) > 1L) {
    return(as_posteriors(scores, rows, classes))
  }
  if (length(classes)) {
    # caret names the rows of all but these.
    return(matrix(c(1 - scores, scores), ncol = 2L, dimnames = list(NULL, classes)))
  }
  structure(scores, dimnames = list(rows, classes))
}
