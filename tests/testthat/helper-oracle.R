# caret is the oracle. Some of its numbers changed in 7.0, and the promise is made for that version.
skip_without_caret <- function() skip_if_not_installed("caret", "7.0")

quietly <- function(expr) {
  utils::capture.output(value <- suppressWarnings(suppressMessages(expr)))
  value
}

# Calls the function `name` of both packages from the same seed. `stream` is `.Random.seed` after.
with_both <- function(name, ..., seed = 1) {
  skip_without_caret()
  call <- match.call(expand.dots = FALSE)$...
  caller <- parent.frame()
  lapply(c(ours = "caretrs", caret = "caret"), function(package) {
    exports <- getNamespaceExports(package)
    scope <- list2env(sapply(exports, getExportedValue, ns = package), parent = caller)
    set.seed(seed)
    value <- quietly(eval(as.call(c(as.name(name), call)), scope))
    list(value = value, stream = get(".Random.seed", globalenv()))
  })
}

printed <- function(x, ...) utils::capture.output(print(x, ...))

read_fixture <- function(file) {
  skip_if_not_installed("jsonlite")
  jsonlite::read_json(test_path("fixtures", file))
}
