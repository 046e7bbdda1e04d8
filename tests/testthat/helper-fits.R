call_export <- function(package, export, ...) {
  # caret's model lists call its functions unqualified.
  if (package == "caret") quietly(library(caret))
  quietly(in_package(package, as.call(c(as.name(export), list(...))), globalenv()))
}

# One fit to all rows, for tests of what comes after train().
fit_once <- function(..., package = "caretrs") {
  control <- call_export(package, "trainControl", "none")
  set.seed(1)
  call_export(package, "train", ..., trControl = control)
}

# Runs `code` in a new R process that has only attached caretrs, and returns its value.
in_new_session <- function(code, input = NULL, attach = "caretrs") {
  files <- c(script = tempfile(), input = tempfile(), output = tempfile())
  on.exit(unlink(files))
  saveRDS(input, files[["input"]])
  script <- bquote({
    .libPaths(.(.libPaths()))
    for (package in .(attach)) library(package, character.only = TRUE)
    input <- readRDS(.(files[["input"]]))
    saveRDS(.(substitute(code)), .(files[["output"]]))
  })
  writeLines(deparse(script), files[["script"]])
  rscript <- file.path(R.home("bin"), "Rscript")
  log <- suppressWarnings(system2(rscript, shQuote(files[["script"]]), TRUE, TRUE))
  if (!file.exists(files[["output"]])) stop(paste(log, collapse = "\n"), call. = FALSE)
  list(value = readRDS(files[["output"]]), log = log)
}
