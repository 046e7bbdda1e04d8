#' @section Options:
#' * `caretrs.threads`: the number of threads for native code. The default is the cores available
#'   to R, or one inside a forked or foreach worker. Results do not depend on it.
#' * `caretrs.engine`: set to `"r"` to fit every model through its reference R package.
#' * `caretrs.report`: set to `FALSE` for plain text in knitted documents; see [caretrs-reports].
#' * `caretrs.max_bytes`: the size, 8 GB by default, past which a result is refused before it is
#'   made. A lower `mem.maxVSize()` also applies.
#' @keywords internal
#' @import lattice
#' @import stats
#' @useDynLib caretrs, .registration = TRUE
"_PACKAGE"

# What the package remembers between calls.
the <- new.env(parent = emptyenv())

.onLoad <- function(libname, pkgname) {
  the$process <- Sys.getpid()
}

# Scripts written for caret call ggplot2 without attaching it.
.onAttach <- function(libname, pkgname) {
  if (!"package:ggplot2" %in% search() && requireNamespace("ggplot2", quietly = TRUE)) {
    attachNamespace("ggplot2")
  }
}

# ggplot2's pronoun for columns, used inside aes().
utils::globalVariables(".data")
