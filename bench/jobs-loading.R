# The child process times itself, which leaves out the start of R.
in_fresh_r <- function(code) {
  function(p, data) {
    script <- sprintf(code, getNamespaceName(p))
    timed <- sprintf("cat(system.time(suppressMessages(%s))[['elapsed']])", script)
    output <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(timed)), stdout = TRUE)
    structure(TRUE, seconds = as.numeric(output))
  }
}

job("loadNamespace()", c(caret = 10), list, in_fresh_r("loadNamespace('%s')"))
job("library()", c(caret = 2), list, in_fresh_r("library(%s)"))
