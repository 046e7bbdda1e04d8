#' @section Options:
#' * `caretrs.threads`: the number of threads for native code. The default is the cores available
#'   to R, or one inside a forked or foreach worker. Results do not depend on it.
#' * `caretrs.engine`: set to `"r"` to fit every model through its reference R package.
#' * `caretrs.report`: set to `FALSE` for plain text in knitted documents; see [caretrs-reports].
#' * `caretrs.max_bytes`: the size, 8 GB by default, past which a result is refused before it is
#'   made. A lower `mem.maxVSize()` also applies.
#' @section Limits:
#' Before large work starts, its result and its working memory are estimated. If they do not fit in
#' what is left under the caps of the process (`ulimit -v`, `ulimit -d`, or the memory limit of a
#' Linux container or batch job), it runs on fewer threads, and failing that is refused with an
#' error that names the arguments. The estimates err on the high side, so a job near the cap may be
#' refused. They do not count other processes in the same container, R's BLAS, or the models that
#' other packages fit. Large data are refused within 40 MB of the cap, and a process within a few
#' megabytes of it can still be ended by a failed allocation.
#'
#' Ctrl-C stops native code within a second, on up to some ten million rows. Compiled code of other
#' packages, such as the final fit of `rpart`, stops only where it checks for itself.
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
