# Usage: Rscript replay.R calls.rds [torture]. Makes each call of record.R twice, and prints the
# bindings whose two results differ. With `torture`, R collects at every allocation of the first.
# It runs apart, because a collection takes longer the more R holds.

arguments <- commandArgs(TRUE)
folder <- system.file("libs", .Platform$r_arch, package = "caretrs")
routines <- dyn.load(file.path(folder, paste0("caretrs", .Platform$dynlib.ext)))

# Lists that come from a hash table are in any order.
by_name <- function(x) {
  if (is.list(x) && !is.null(names(x))) lapply(x[order(names(x))], by_name) else x
}

for (call in readRDS(arguments[1L])) {
  routine <- getNativeSymbolInfo(paste0("wrap__", call$name), routines)
  native_call <- as.call(c(.Call, list(routine), call$arguments))
  gctorture("torture" %in% arguments)
  first <- eval(native_call)
  gctorture(FALSE)
  if (!identical(by_name(first), by_name(eval(native_call)))) writeLines(call$name)
}
