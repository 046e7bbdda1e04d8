# Usage, from the project's root: Rscript bench/run.R [--page] [PATTERN]
# Times the installed caretrs beside its peers, on the jobs whose name or family matches.
# With --page it also rewrites docs/performance.md and its chart. All jobs take 45 minutes.
source("bench/harness.R")
source("bench/sweep.R")
for (file in Sys.glob("bench/jobs-*.R")) {
  jobs$family <- sub("^jobs-(.*)\\.R$", "\\1", basename(file))
  source(file, local = new.env())
}
invisible(lapply(c("caret", "caretrs"), loadNamespace))

for_page <- "--page" %in% commandArgs(TRUE)
pattern <- c(setdiff(commandArgs(TRUE), "--page"), "")[1]
families <- vapply(jobs$all, `[[`, "", "family")
chosen <- names(jobs$all)[grepl(pattern, names(jobs$all)) | grepl(pattern, paste0("/", families))]

# The figures are kept, so that one job can be timed again without the others.
store <- ".build/figures.rds"
figures <- if (file.exists(store) && nzchar(pattern)) readRDS(store) else list(timings = list())
dir.create(dirname(store), showWarnings = FALSE)

for (name in chosen) {
  rows <- time_job(name, one_thread = for_page)
  with(rows, cat(sprintf(
    "%-56s %10.3f ms  %-18s %7.1fx  goal %gx %s%s\n", job, 1000 * seconds, peer, ratio, goal,
    ifelse(ratio >= goal, "met", "MISSED"), ifelse(agree, "", "  RESULTS DIFFER")
  ), sep = ""))
  figures$timings[[name]] <- rows
  if (for_page) saveRDS(figures, store)
}

if (for_page) {
  source("bench/memory.R")
  source("bench/page.R")
  if (is.null(figures$memory)) figures$memory <- memory_figures()
  saveRDS(figures, store)
  timings <- figures$timings[intersect(names(jobs$all), names(figures$timings))]
  write_page(do.call(rbind, timings), figures$memory)
}
