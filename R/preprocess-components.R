# The steps pca and ica.

estimate_pca <- function(object, x, options, ...) {
  x <- rows_to_decompose(pick_columns(x, object$method[["pca"]]), "pca")
  found <- La.svd(condensed_standard_scores(x, options$rows %||% seq_len(nrow(x))), nu = 0L)
  explained <- cumsum(found$d^2) / sum(found$d^2)
  needed <- max(2, sum(explained < options$thresh - 1e-14, na.rm = TRUE) + 1)
  object$numComp <- min(options$pcaComp %||% needed, length(found$d))
  kept <- seq_len(object$numComp)
  object$rotation <- t(found$vt[kept, , drop = FALSE])
  dimnames(object$rotation) <- list(colnames(x), paste0("PC", kept))
  object
}

rows_to_decompose <- function(x, step) {
  complete <- complete_rows(x)
  if (nrow(complete) < 2L) too_few_complete_rows(x, step, 2L)
  complete
}

too_few_complete_rows <- function(x, step, needed) {
  missing <- sort(colSums(is.na(x)), decreasing = TRUE)
  blame <- if (missing[1L] > 0) sprintf(" Most values are missing in `%s`.", names(missing)[1L])
  abort(
    'Step "%s" needs %d complete rows, and there are %d.%s',
    step, needed, sum(complete.cases(x)), blame %||% ""
  )
}

# A short matrix with the singular values and right singular vectors of `scale(x[rows, ])`.
#
# The signs of the vectors matter too: trees and networks depend on them, and caret's are LAPACK's.
# LAPACK begins with a QR decomposition, whose signs depend only on the cross products and on the
# first ncol(x) rows. So those rows stay, and the rest give way to a root of their cross products.
condensed_standard_scores <- function(x, rows) {
  table <- standardisation(finite_moments(x, rows))
  size <- ncol(x)
  short <- length(rows) <= max(2L * size, 2000L / size)
  top <- x[if (short) rows else rows[seq_len(size)], , drop = FALSE]
  top <- rescale_columns(top, table)
  if (short) {
    return(top)
  }
  rest <- rescaled_gram(x, rows, table) - crossprod(top)
  # The warning is about dependent columns, which are no obstacle here.
  root <- suppressWarnings(chol.default(rest, pivot = TRUE))
  root[seq_len(size) > attr(root, "rank"), ] <- 0
  rbind(top, root[, order(attr(root, "pivot")), drop = FALSE])
}

rescaled_gram <- function(x, rows, table) {
  # Up to eight parts of the rows hold a matrix each.
  bytes <- 8 * ncol(x)^2 * (min(nrow(x) / 64, 8) + 2)
  threads <- threads_for(length(x), 1 + ncol(x) / 50)
  threads <- threads_with_room(8 * ncol(x)^2, "Correlating the columns of `x`", bytes, threads)
  native(rs_rescaled_gram(x, rows, table, threads))
}

apply_pca <- function(object, x, ...) {
  scores <- project(pick_columns(x, rownames(object$rotation)), object$rotation)
  with_components(x, scores, setdiff(object$method[["pca"]], object$method[["spatialSign"]]))
}

project <- function(x, loadings) {
  scores <- native(rs_project(x, loadings, threads_for(length(x), ncol(loadings) / 10)))
  dimnames(scores) <- list(dimnames(x)[[1L]], colnames(loadings))
  scores
}

with_components <- function(x, scores, spent) {
  staying <- !colnames(x) %in% spent
  if (any(staying)) cbind(x[, staying, drop = FALSE], scores) else scores
}

estimate_ica <- function(object, x, options, ...) {
  x <- rows_to_decompose(pick_columns(x, object$method[["ica"]]), "ica")
  arguments <- options[["fastICA"]] %||% list(n.comp = options$ICAcomp)
  found <- do.call(fastICA::fastICA, c(list(quote(x)), arguments))
  object$ica <- list(row.norm = isTRUE(arguments[["row.norm"]]), K = found$K, W = found$W)
  object
}

apply_ica <- function(object, x, ...) {
  inputs <- pick_columns(x, object$method[["ica"]])
  if (object$ica$row.norm) inputs <- t(scale(t(inputs)))
  loadings <- object$ica$K %*% object$ica$W
  colnames(loadings) <- independent_names(object$ica)
  spent <- setdiff(object$method[["ica"]], object$method[["spatialSign"]])
  with_components(x, project(inputs, loadings), spent)
}

independent_names <- function(ica) paste0("ICA", seq_len(ncol(ica$W)))
