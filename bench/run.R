# Usage, from the project's root: Rscript bench/run.R [PATTERN]
# Times the installed caretrs beside its peers, on the jobs whose names match.
source("bench/harness.R")
for (file in Sys.glob("bench/jobs-*.R")) source(file, local = new.env())
invisible(lapply(c("caret", "caretrs"), loadNamespace))

pattern <- c(commandArgs(TRUE), "")[1]
for (name in grep(pattern, names(jobs$all), value = TRUE)) {
  rows <- time_job(name)
  with(rows, cat(sprintf(
    "%-52s %9.4f s  %-12s %8.4f s  %7.1fx  goal %gx %s%s\n", job, seconds, peer, peer_seconds,
    ratio, goal, ifelse(ratio >= goal, "met", "MISSED"), ifelse(agree, "", "  RESULTS DIFFER")
  ), sep = ""))
}
