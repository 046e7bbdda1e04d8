# Usage, from the project's root: Rscript bench/run.R [--page] [PATTERN]
# Times the installed caretrs beside its peers, on the jobs whose name or family matches.
# With --page it also rewrites docs/performance.md and its chart.
source("bench/harness.R")
for (file in Sys.glob("bench/jobs-*.R")) {
  jobs$family <- sub("^jobs-(.*)\\.R$", "\\1", basename(file))
  source(file, local = new.env())
}
invisible(lapply(c("caret", "caretrs"), loadNamespace))

for_page <- "--page" %in% commandArgs(TRUE)
pattern <- c(setdiff(commandArgs(TRUE), "--page"), "")[1]
families <- vapply(jobs$all, `[[`, "", "family")
chosen <- names(jobs$all)[grepl(pattern, names(jobs$all)) | grepl(pattern, paste0("/", families))]

# The timings of each job are kept, so that one job can be timed again without the others.
store <- ".build/timings.rds"
timings <- if (file.exists(store)) readRDS(store) else list()
dir.create(dirname(store), showWarnings = FALSE)

for (name in chosen) {
  rows <- time_job(name, one_thread = for_page)
  with(rows, cat(sprintf(
    "%-52s %9.4f s  %-12s %8.4f s  %7.1fx  goal %gx %s%s\n", job, seconds, peer, peer_seconds,
    ratio, goal, ifelse(ratio >= goal, "met", "MISSED"), ifelse(agree, "", "  RESULTS DIFFER")
  ), sep = ""))
  if (for_page) {
    timings[[name]] <- rows
    saveRDS(timings, store)
  }
}

if (for_page) {
  source("bench/page.R")
  write_page(do.call(rbind, timings[intersect(names(jobs$all), names(timings))]))
}
