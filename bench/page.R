# Writes docs/performance.md and its chart from the timings of bench/run.R.

family_titles <- c(
  train = "The main jobs", trees = "Trees, forests and boosting",
  learners = "Neighbours, SVMs, glmnet, discriminants and naive Bayes",
  models = "Methods fitted by their R packages", preprocess = "Pre-processing",
  select = "Feature selection", splits = "Splits", metrics = "Metrics and curves",
  compare = "Tests and nested validation", loading = "Loading",
  sweep = "Sweep over sizes, on other data"
)

family_notes <- c(
  trees = paste(
    "To keep the peers' time in bounds, most forests here have 8 to 50 trees and the larger rf,",
    "ranger and gbm runs 2 or 3 bootstraps; `bench/jobs-trees.R` gives each job's settings. The",
    "first table has rf with all its defaults."
  ),
  learners = paste(
    "Jobs on up to 5,000 rows use 25 bootstraps and, except svmPoly, the default grid. Those on",
    "100,000 rows use one hold-out, and the wide ones two folds."
  ),
  models = "Both packages spend most of the time in the same fitting function.",
  select = "Ten folds; `rfe` tries 2, 4, 8 and 16 predictors.",
  sweep = paste(
    "Samples of ggplot2's diamonds. Models are tuned over five folds and then predict, so the one",
    "final fit weighs more than it does with 25 bootstraps."
  )
)

as_time <- function(seconds) {
  ifelse(seconds < 1, paste(signif(1000 * seconds, 2), "ms"), paste(signif(seconds, 3), "s"))
}

timing_table <- function(rows) {
  verdict <- ifelse(rows$ratio >= rows$goal, "", ", **missed**")
  c(
    "| Job | caretrs | One thread | Peer | Its time | Ratio | Goal |",
    "|---|--:|--:|---|--:|--:|---|",
    sprintf(
      "| %s | %s | %s | %s | %s | %sx | %sx%s%s |", rows$job, as_time(rows$seconds),
      as_time(rows$one_thread), rows$peer, as_time(rows$peer_seconds),
      formatC(signif(rows$ratio, 3), format = "fg", big.mark = ","), signif(rows$goal, 2), verdict,
      ifelse(rows$agree, "", ", **results differ**")
    )
  )
}

method_text <- function(timings) {
  processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
  peers <- intersect(c("caret", "ranger", "lightgbm", "glmnet", "e1071", "pROC"), loadedNamespaces())
  versions <- vapply(peers, function(package) format(utils::packageVersion(package)), "")
  strwrap(width = 100, c(
    sprintf(
      "%d of %d comparisons meet their goal. `Rscript bench/run.R --page` regenerates this page.",
      sum(timings$ratio >= timings$goal), nrow(timings)
    ),
    "",
    paste(
      "Each job runs in one R process under caretrs (an installed release build, default threads) and",
      "under each peer, from the same seed. A time is the median of the runs that fit in a few",
      "seconds, with a garbage collection between all but the shortest, so a slow peer is timed once; expect 10 to 20% between repeats. The ratio is the",
      "peer's time over caretrs's. Each job checks that the results agree, as closely as the method",
      "promises. caret runs on one core unless the row says otherwise, and the one-thread column",
      "separates the gain from the code from the gain from threads."
    ),
    "",
    sprintf(
      "Measured on %d cores of an %s, Linux, R %s with %s; %s.", length(processor), processor[1],
      getRversion(), gsub("^lib|p?[-.].*", "", basename(extSoftVersion()[["BLAS"]])),
      toString(paste(peers, versions))
    )
  ))
}

draw_chart <- function(timings, file) {
  rows <- timings[timings$peer == "caret" & timings$goal >= 5 & timings$family != "sweep", ]
  rows$job <- reorder(rows$job, rows$ratio)
  grDevices::png(file, 1300, 160 + 22 * nrow(rows), res = 110)
  on.exit(grDevices::dev.off())
  print(lattice::dotplot(
    job ~ ratio + goal, rows,
    xlab = "Times faster than caret",
    scales = list(x = list(log = 10, at = c(1, 3, 10, 30, 100, 300, 1000)), y = list(cex = 0.7)),
    par.settings = lattice::simpleTheme(pch = c(19, 124), col = c("#1f5fa8", "#b5442e")),
    auto.key = list(text = c("measured", "goal"), columns = 2)
  ))
}

write_page <- function(timings) {
  dir.create("docs", showWarnings = FALSE)
  draw_chart(timings, "docs/performance.png")
  families <- intersect(names(family_titles), timings$family)
  sections <- lapply(families, function(family) {
    note <- if (family %in% names(family_notes)) c(strwrap(family_notes[[family]], 100), "")
    table <- timing_table(timings[timings$family == family, ])
    c("", paste("##", family_titles[[family]]), "", note, table)
  })
  source("bench/memory.R", local = TRUE)
  writeLines(c(
    "# Performance", "", method_text(timings), "",
    "![Speed relative to caret, with each job's goal](performance.png)",
    unlist(sections), "", memory_section()
  ), "docs/performance.md")
}
