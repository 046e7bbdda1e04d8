# The steps center, scale, range and spatialSign.

estimate_scaling <- function(object, x, options, ...) {
  method <- object$method
  x <- pick_columns(x, unique.default(columns_of(method, c("center", "scale", "range"))))
  moments <- finite_moments(x, options$rows)
  if (!options$na.remove && anyNA(x)) moments[-1L, moments["count", ] < nrow(x)] <- NA
  if (length(method[["center"]])) object$mean <- statistic(moments, "mean")[method[["center"]]]
  if (length(method[["scale"]])) object$std <- divisors(statistic(moments, "sd")[method[["scale"]]])
  if (length(method[["range"]])) {
    flat <- is_constant(moments[, method[["range"]], drop = FALSE]) %in% TRUE
    if (any(flat)) warn("No variation for: %s", toString(method[["range"]][flat]))
    object$method$range <- method[["range"]][!flat]
    object$ranges <- moments[c("min", "max"), object$method$range, drop = FALSE]
    rownames(object$ranges) <- NULL
  }
  object
}

divisors <- function(sd) {
  unknown <- is.na(sd)
  flat <- !unknown & sd == 0
  if (any(unknown)) {
    warn("Std. deviations could not be computed for: %s", toString(names(sd)[unknown]))
  }
  if (any(flat)) warn("These variables have zero variances: %s", toString(names(sd)[flat]))
  `[<-`(sd, unknown | flat, 1)
}

apply_scaling <- function(object, x, ...) {
  names <- column_names(x)
  table <- `dim<-`(rep.int(c(0, 1, 0), length(names)), c(3L, length(names)))
  table[1L, match(names(object$mean), names)] <- object$mean %||% numeric()
  table[2L, match(names(object$std), names)] <- object$std %||% numeric()
  if (length(object$ranges)) {
    ranges <- object$ranges
    widths <- (ranges[2L, ] - ranges[1L, ]) / diff(object$rangeBounds)
    table[, match(colnames(ranges), names)] <- rbind(ranges[1L, ], widths, object$rangeBounds[1L])
  }
  shaped_like(rescale_columns(x, table), x)
}

apply_spatial_sign <- function(object, x, ...) {
  names <- c(
    object$method[["spatialSign"]],
    if (length(object$wildcards$PCA)) colnames(object$rotation),
    if (length(object$wildcards$ICA)) independent_names(object$ica)
  )
  replace_columns(x, names, unit_rows(pick_columns(x, names)))
}

# A row at the origin has no direction, and stays there.
unit_rows <- function(x, na.rm = TRUE) {
  lengths <- native(rs_row_lengths(x))
  lengths[lengths <= .Machine$double.eps] <- Inf
  if (!na.rm) lengths[!complete.cases(x)] <- NA
  x / lengths
}

#' Project rows onto the unit sphere
#'
#' The spatial sign divides each row by its Euclidean length, which limits the influence of
#' outliers. Centre and scale the columns first.
#'
#' @param x A numeric vector, which is one row, or a matrix or data frame of numbers.
#' @param na.rm Whether a length is taken over the values present. Otherwise a row with a missing
#'   value becomes missing as a whole.
#' @param ... Not used.
#' @return A vector for a vector, and otherwise a matrix, with the names of `x`.
#' @references Serneels, De Nolf and Van Espen (2006). Spatial sign preprocessing. *Journal of
#'   Chemical Information and Modeling* 46(3).
#' @examples
#' spatialSign(c(3, 4))
#' head(spatialSign(scale(trees)))
#' @export
spatialSign <- function(x, na.rm = TRUE, ...) {
  warn_unused(...)
  na.rm <- check_flag(na.rm)
  if (is.data.frame(x)) {
    values <- column_matrix(x, seq_along(x))
    rownames(values) <- rownames(x)
    return(unit_rows(values, na.rm))
  }
  if (!is.numeric(x) || length(dim(x)) > 2L) abort("`x` must be numeric, not %s.", describe(x))
  shape <- if (is.matrix(x)) dim(x) else c(1L, length(x))
  values <- unit_rows(array(as.double(x), shape), na.rm)
  if (is.matrix(x)) array(values, shape, dimnames(x)) else setNames(drop(values), names(x))
}
