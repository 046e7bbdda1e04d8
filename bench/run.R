# Usage, from the project's root: Rscript bench/run.R [--page] [PATTERN]
# Times the installed caretrs beside its peers, on the jobs whose name or family matches.
# With --page it also rewrites docs/performance.md and its chart. All jobs take 50 minutes.
source("bench/harness.R")
load_jobs()

for_page <- "--page" %in% commandArgs(TRUE)
pattern <- c(setdiff(commandArgs(TRUE), "--page"), "")[1]
families <- vapply(jobs$all, `[[`, "", "family")
chosen <- grepl(pattern, names(jobs$all)) | grepl(pattern, paste0("/", families))

# The figures are kept, so that one job can be timed again without the others.
store <- ".build/figures.rds"
figures <- if (file.exists(store) && nzchar(pattern)) readRDS(store) else list(timings = list())
dir.create(dirname(store), showWarnings = FALSE)

# Every package that is loaded makes R's garbage collections slower, so families keep apart.
for (names in split(names(jobs$all)[chosen], families[chosen])) {
  figures$timings[names] <- in_fresh_r(names, for_page, work = function(names, one_thread) {
    load_jobs()
    lapply(names, time_job, one_thread)
  })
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
