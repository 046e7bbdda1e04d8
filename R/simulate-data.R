#' Simulate data with known structure
#'
#' Each function draws informative predictors, any irrelevant ones, and an outcome. The same seed
#' gives caret's data.
#'
#' `twoClassSim()` builds the log-odds of the second class from two correlated normal predictors
#' \eqn{A, B}, three uniform ones \eqn{J, K, L} and the standard normal `linearVars`:
#' \deqn{intercept - 4A + 4B + 2AB + J^3 + 2 e^{-6 (J - 0.3)^2} + 2 \sin(\pi K L) + linear.}
#' The linear coefficients alternate in sign and shrink from 2.5 to 0.25. As in caret they are
#' shifted by one column: the first linear predictor has no effect, and \eqn{J} takes the last.
#'
#' | Function | Predictors | Outcome |
#' |---|---|---|
#' | `SLC14_1()` | 20 normal | sines, logarithms, products and steps |
#' | `SLC14_2()` | 200 normal | the sum of the logarithms of their sizes |
#' | `LPH07_1()` | 10 binary | interactions of two to four |
#' | `LPH07_2()` | 20 normal | products and squares |
#'
#' @param n The number of rows.
#' @param intercept Shifts the balance of the classes.
#' @param linearVars The number of linear predictors.
#' @param noiseVars,corrVars The numbers of independent and of correlated irrelevant predictors.
#' @param corrType,corrValue Their correlation: `corrValue` for every pair (`"exch"`), or to the
#'   power of their distance (`"AR1"`).
#' @param mislabel The share of rows whose class probabilities are swapped.
#' @param ordinal Whether the outcome has the three ordered classes low, med and high.
#' @param factors Whether the binary predictors are factors.
#' @param class Whether the outcome is turned into two classes.
#' @return A data frame whose last column is the outcome: the factor `Class`, or the number `y`.
#' @references Sapp, van der Laan and Canny (2014). Subsemble. *Journal of Applied Statistics*
#'   41(6).
#'
#'   van der Laan, Polley and Hubbard (2007). Super learner. *Statistical Applications in Genetics
#'   and Molecular Biology* 6(1).
#' @examples
#' set.seed(1)
#' table(twoClassSim(200, intercept = -10)$Class)
#' dim(SLC14_1(50, noiseVars = 5))
#' dim(SLC14_2(50))
#' head(LPH07_1(50)$y)
#' head(LPH07_2(50)$y)
#' @export
twoClassSim <- function(n = 100, intercept = -5, linearVars = 10, noiseVars = 0, corrVars = 0,
                        corrType = "AR1", corrValue = 0, mislabel = 0, ordinal = FALSE) {
  linearVars <- check_count(linearVars, min = 0L)
  irrelevant <- irrelevant_predictors(n, linearVars + 5, noiseVars, corrVars, corrType, corrValue)
  swapped <- floor(n * check_number(mislabel, 0, 1))
  pair <- correlated_normals(n, matrix(c(2, 1.3, 1.3, 2), 2L), "TwoFactor")
  linear <- numbered_columns(rnorm(n * linearVars), n, "Linear")
  curved <- numbered_columns(c(runif(n, -1, 1), runif(2 * n)), n, "Nonlinear")
  data <- c(pair, linear, curved, irrelevant())
  logit <- check_number(intercept) + two_class_signal(pair, linear, curved)
  if (check_flag(ordinal)) {
    chance <- plogis(logit + rnorm(n, sd = 2))
    data$Class <- cut(chance, c(-1, 0.2, 0.75, 1), c("low", "med", "high"), ordered_result = TRUE)
  } else {
    rows <- sample.int(n, swapped)
    data$Class <- two_classes(plogis(replace(logit, rows, -logit[rows])) <= runif(n))
  }
  new_frame(data)
}

two_class_signal <- function(pair, linear, curved) {
  slopes <- seq(2.5, 0.25, length.out = length(linear)) * (-1)^seq_along(linear)
  shifted <- c(linear, curved)[seq_along(linear) + 1L]
  j <- curved[[1L]]
  4 * (pair[[2L]] - pair[[1L]]) + 2 * pair[[1L]] * pair[[2L]] + j^3 + 2 * exp(-6 * (j - 0.3)^2) +
    2 * sin(pi * curved[[2L]] * curved[[3L]]) + Reduce(`+`, Map(`*`, slopes, shifted), 0)
}

two_classes <- function(first) {
  force(first)
  factor(2L - first, 1:2, c("Class1", "Class2"))
}

#' @rdname twoClassSim
#' @export
SLC14_1 <- function(n = 100, noiseVars = 0, corrVars = 0, corrType = "AR1", corrValue = 0) {
  signal <- function(x) {
    x[[1]] + sin(x[[2]]) + log(abs(x[[3]])) + x[[4]]^2 + x[[5]] * x[[6]] +
      (x[[7]] * x[[8]] * x[[9]] < 0) + (x[[10]] > 0) + pmax(x[[11]], 0) + sqrt(abs(x[[12]])) +
      cos(x[[13]]) + 2 * x[[14]] + abs(x[[15]]) + (x[[16]] < -1) + x[[17]] * (x[[17]] < -1) -
      2 * x[[18]] - x[[19]] * x[[20]]
  }
  normal_regression(n, 20L, c(3, 3), signal, noiseVars, corrVars, corrType, corrValue)
}

#' @rdname twoClassSim
#' @export
SLC14_2 <- function(n = 100, noiseVars = 0, corrVars = 0, corrType = "AR1", corrValue = 0) {
  signal <- function(x) Reduce(function(total, column) total + log(abs(column)), x, -1)
  normal_regression(n, 200L, c(4, 5), signal, noiseVars, corrVars, corrType, corrValue)
}

#' @rdname twoClassSim
#' @export
LPH07_1 <- function(n = 100, noiseVars = 0, corrVars = 0, corrType = "AR1", corrValue = 0,
                    factors = FALSE, class = FALSE) {
  irrelevant <- irrelevant_predictors(n, 10L, noiseVars, corrVars, corrType, corrValue)
  w <- lapply(numbered_columns(rbinom(10 * n, 1L, 0.4), n, "Var"), as.integer)
  signal <- 2 * w[[1]] * w[[10]] + 4 * w[[2]] * w[[7]] + 3 * w[[4]] * w[[5]] -
    5 * w[[6]] * w[[10]] + 3 * w[[8]] * w[[9]] + w[[1]] * w[[2]] * w[[4]] -
    2 * w[[7]] * (1 - w[[6]]) * w[[2]] * w[[9]] - 4 * (1 - w[[10]]) * w[[1]] * (1 - w[[4]])
  data <- c(w, lapply(irrelevant(), function(column) as.double(column > 0)))
  if (check_flag(factors)) data <- lapply(data, function(column) factor(paste0("val", column)))
  if (check_flag(class)) {
    data$Class <- two_classes(runif(n) <= plogis(signal))
  } else {
    data$y <- signal + rnorm(n)
  }
  new_frame(data)
}

#' @rdname twoClassSim
#' @export
LPH07_2 <- function(n = 100, noiseVars = 0, corrVars = 0, corrType = "AR1", corrValue = 0) {
  signal <- function(x) {
    x[[1]] * x[[2]] + x[[10]]^2 - x[[3]] * x[[17]] - x[[15]] * x[[4]] + x[[9]] * x[[5]] +
      x[[19]] - x[[20]]^2 + x[[9]] * x[[8]]
  }
  normal_regression(n, 20L, c(4, 4), signal, noiseVars, corrVars, corrType, corrValue)
}

# `sd` is that of the `count` predictors, then that of the error.
normal_regression <- function(n, count, sd, signal, ...) {
  irrelevant <- irrelevant_predictors(n, count, ...)
  x <- numbered_columns(rnorm(n * count, sd = sd[1L]), n, "Var")
  new_frame(c(x, irrelevant(), list(y = signal(x) + rnorm(n, sd = sd[2L]))))
}

# Checks the sizes now, and returns a function that draws the columns when their turn comes.
irrelevant_predictors <- function(n, informative, noiseVars, corrVars, corrType, corrValue) {
  n <- as.double(check_count(n))
  columns <- informative + as.double(check_count(noiseVars, 0L)) + check_count(corrVars, 0L)
  check_size(8 * n * columns + 200 * columns + 8 * corrVars^2, "`n` and the numbers of predictors")
  exchangeable <- check_choice(corrType, c("AR1", "exch")) == "exch"
  check_number(corrValue, if (exchangeable) -1 / max(corrVars - 1, 1) else -1, 1)
  function() {
    noise <- numbered_columns(rnorm(n * noiseVars), n, "Noise")
    lags <- seq_len(corrVars) - 1
    correlations <- toeplitz(corrValue^(if (exchangeable) sign(lags) else lags))
    c(noise, if (corrVars) correlated_normals(n, correlations, "Corr"))
  }
}

# Through the eigenvectors, as MASS::mvrnorm() documents, so that the numbers are the same.
correlated_normals <- function(n, covariance, prefix) {
  spectrum <- eigen(covariance, symmetric = TRUE)
  root <- t(spectrum$vectors) * sqrt(pmax(spectrum$values, 0))
  numbered_columns(matrix(rnorm(n * ncol(root)), n) %*% root, n, prefix)
}

numbered_columns <- function(values, n, prefix) {
  count <- length(values) %/% n
  names <- sprintf("%s%0*d", prefix, nchar(as.integer(count)), seq_len(count))
  matrix_columns(matrix(as.double(values), n, count, dimnames = list(NULL, names)))
}
