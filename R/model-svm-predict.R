# Predicting from kernlab's fits. Rust reads the two default types, many times faster than kernlab.

svm_predict <- function(fit, newdata) {
  if (is_calibrated(fit)) {
    return(likeliest_class(svm_probabilities(fit, newdata)))
  }
  if (fit@type == "C-svc") {
    return(likeliest_class(svm_class_scores(fit, newdata, sigmoids = NULL)))
  }
  if (fit@type == "eps-svr") {
    outcome <- fit@scaling$y.scale %||% list(0, 1)
    values <- c(svm_decisions(fit, newdata)) * outcome[[2L]] + outcome[[1L]]
    # kernlab keeps the names of the rows with this kernel alone.
    return(setNames(values, if (inherits(fit@kernelf, "vanillakernel")) rownames(newdata)))
  }
  answers <- ask_kernlab(fit, newdata)
  if (is.factor(answers)) answers else c(answers)
}

is_calibrated <- function(fit) is.list(fit@prob.model[[1L]])

svm_probabilities <- function(fit, newdata) {
  if (!is_calibrated(fit)) {
    abort("For probabilities, train this method with `trainControl(classProbs = TRUE)`.")
  }
  if (fit@type == "C-svc") {
    return(svm_class_scores(fit, newdata, as.double(unlist(fit@prob.model))))
  }
  # Coupling the pairs of many classes can give values a little below zero.
  shares <- pmax(ask_kernlab(fit, newdata, type = "probabilities"), 0)
  shares / rowSums(shares)
}

ask_kernlab <- function(fit, newdata, ...) kernlab::predict(fit, svm_inputs(newdata), ...)

svm_inputs <- function(newdata) {
  x <- native_features(newdata)$values
  check_finite_columns(x^2)
  x
}

# Votes, or with the `sigmoids` of the pairs of classes, probabilities.
svm_class_scores <- function(fit, newdata, sigmoids) {
  scores <- native(rs_svm_class_scores(svm_decisions(fit, newdata), sigmoids, length(fit@lev)))
  `colnames<-`(scores, fit@lev)
}

# A row for each machine and a column for each row of `newdata`.
svm_decisions <- function(fit, newdata) {
  x <- svm_inputs(newdata)
  if (!is.null(fit@scaling$x.scale)) {
    table <- matrix(c(0, 1, 0), 3L, ncol(x))
    table[1:2, fit@scaling$scaled] <- do.call(rbind, fit@scaling$x.scale)
    x <- rescale_columns(x, table)
  }
  machines <- svm_machines(fit)
  kernel <- c(lapply(fit@kernelf@kpar, as.double), C = 1)
  threads <- threads_for(length(x), nrow(machines$support) / 2)
  bytes <- 16 * length(x) + 16 * nrow(x) * length(fit@b) + 16 * length(machines$support)
  check_room(bytes, "The scores of `newdata`")
  native(rs_svm_sums(x, machines$support, machines$weights, kernel, threads)) - fit@b
}

# The machines of several classes share support vectors, so each is listed once.
svm_machines <- function(fit) {
  if (!is.list(fit@coef)) {
    return(list(support = fit@xmatrix, weights = cbind(fit@coef)))
  }
  rows <- unlist(fit@alphaindex)
  first <- !duplicated(rows)
  weights <- matrix(0, sum(first), length(fit@coef))
  machine <- rep(seq_along(fit@coef), lengths(fit@coef))
  weights[cbind(match(rows, rows[first]), machine)] <- unlist(fit@coef)
  list(support = do.call(rbind, fit@xmatrix)[first, , drop = FALSE], weights = weights)
}
