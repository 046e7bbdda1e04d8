# What a fresh R prints when it runs `script`. `shell` comes before it on the command line.
run_script <- function(script, ..., shell = "") {
  skip_on_cran()
  skip_on_os(c("windows", "mac"))
  # Each of OpenBLAS's threads takes much address space.
  withr::local_envvar(R_LIBS = paste(.libPaths(), collapse = ":"), OPENBLAS_NUM_THREADS = "1")
  command <- c(shell, shQuote(c(file.path(R.home("bin"), "Rscript"), script, ...)), "2>&1")
  command <- shQuote(paste(command, collapse = " "))
  output <- suppressWarnings(system2("sh", c("-c", command), stdout = TRUE, timeout = 120))
  if (!is.null(attr(output, "status"))) stop("R ended with:\n", paste(output, collapse = "\n"))
  output
}

# The value of the quoted `program` in a fresh R, where it sees the package's namespace.
in_fresh_r <- function(program, shell = "") {
  file <- withr::local_tempfile()
  saveRDS(program, file)
  script <- bquote(saveRDS(eval(readRDS(.(file)), list(), asNamespace("caretrs")), .(file)))
  run_script(withr::local_tempfile(lines = deparse(script)), shell = shell)
  readRDS(file)
}
