# caret is the oracle. Some of its numbers changed in 7.0, and the promise is made for that version.
skip_without_caret <- function() skip_if_not_installed("caret", "7.0")

quietly <- function(expr) {
  utils::capture.output(value <- suppressWarnings(suppressMessages(expr)))
  value
}

# Evaluates `expr` with the functions of `package`. Tests run inside our namespace, where S3 dispatch
# would otherwise take even `caret::train()` to our own `train.default`.
in_package <- function(package, expr, caller = parent.frame()) {
  namespace <- asNamespace(package)
  exports <- mget(getNamespaceExports(namespace), namespace, inherits = TRUE)
  scope <- list2env(c(as.list(namespace$.__S3MethodsTable__.), exports), parent = caller)
  eval(expr, scope)
}

in_caret <- function(expr) {
  skip_without_caret()
  in_package("caret", substitute(expr), parent.frame())
}

# Calls the function `name` of both packages from the same seed. `stream` is `.Random.seed` after.
with_both <- function(name, ..., seed = 1) {
  skip_without_caret()
  call <- as.call(c(as.name(name), match.call(expand.dots = FALSE)$...))
  caller <- parent.frame()
  runs <- lapply(c(ours = "caretrs", caret = "caret"), function(package) {
    set.seed(seed)
    list(value = quietly(in_package(package, call, caller)), stream = current_seed())
  })
  stopifnot(!startsWith(class(runs$caret$value), "caretrs_"))
  runs
}

printed <- function(x, ...) utils::capture.output(print(x, ...))

read_fixture <- function(file, ...) {
  skip_if_not_installed("jsonlite")
  jsonlite::read_json(test_path("fixtures", file), ...)
}

# Draws a base, lattice or ggplot2 plot, and returns it.
expect_draws <- function(plot) {
  withr::local_pdf(NULL)
  expect_silent({
    # lattice would otherwise write a panel's error into the panel.
    if (inherits(plot, "trellis")) plot(plot, panel.error = NULL)
    if (inherits(plot, "ggplot")) print(plot)
  })
  invisible(plot)
}
