# Writes docs/performance.md and its chart from the timings of bench/run.R.

source("bench/page-tables.R")

family_titles <- c(
  train = "The main jobs", trees = "Trees, forests and boosting",
  learners = "Neighbours, SVMs, glmnet, discriminants and naive Bayes",
  unseen = "The native methods on the sweep's table",
  models = "Methods fitted by their R packages", preprocess = "Pre-processing",
  select = "Feature selection", splits = "Splits", metrics = "Metrics and curves",
  compare = "Tests and nested validation", loading = "Loading",
  `sweep-train` = "Training", `sweep-fits` = "Using a fit", `sweep-preprocess` = "Pre-processing",
  `sweep-select` = "Feature selection", `sweep-splits` = "Splits and simulated data",
  `sweep-metrics` = "Metrics and curves", `sweep-compare` = "Comparing models"
)

family_notes <- c(
  trees = paste(
    "To keep the peers' time in bounds, most forests here have 8 to 50 trees and the larger rf,",
    "ranger and gbm runs 2 or 3 bootstraps; `bench/jobs-trees.R` gives each job's settings. The",
    "first table has rf with all its defaults. Random weights with entropy stand for the cases",
    "in which only rpart itself can give rpart's tree, which `help(\"caretrs-trees\")` lists.",
    "Their goal is not to be slower."
  ),
  learners = paste(
    "Jobs on up to 5,000 rows use 25 bootstraps and, except svmPoly, the default grid. Those on",
    "100,000 rows use one hold-out, and the wide ones two folds."
  ),
  unseen = "2,500 rows through a formula, 25 bootstraps and the default grids; rf grows 30 trees.",
  models = "Both packages spend most of the time in the same fitting function.",
  splits = paste(
    "`createResample` allocates 100 MB here. A call in which that sets off a full garbage",
    "collection takes several times as long."
  ),
  select = "Ten folds; `rfe` tries 2, 4, 8 and 16 predictors.",
  `sweep-train` = paste(
    "Unless the row says otherwise, a model is tuned over ten folds, printed, and used to predict",
    "its training rows, so the one final fit weighs more than it does with 25 bootstraps. Formulas",
    "predict two classes from six numbers and some factors; x and y have the numbers alone."
  ),
  `sweep-fits` = paste(
    "Plots are drawn too. That is lattice's work for both and takes nearly all the time, so",
    "their ratios fall on either side of 1 from run to run."
  )
)

paragraph <- function(...) c(strwrap(paste(...), 100), "")

method_text <- function(timings) {
  facts <- readLines("/proc/cpuinfo")
  processor <- sub(".*: ", "", grep("^model name", facts, value = TRUE))
  vectors <- if (any(grepl("avx512f", facts))) "with" else "without"
  peers <- intersect(c("caret", timings$peer, "glmnet"), rownames(utils::installed.packages()))
  peers <- setdiff(peers, "stats")
  versions <- vapply(peers, function(package) format(utils::packageVersion(package)), "")
  judged <- !is.na(timings$goal)
  with_caret <- timings$peer == "caret"
  c(
    paragraph(sprintf(
      "%d of %d comparisons meet their goal; the others are in bold. caretrs is faster than caret",
      sum(judged & !is_missed(timings)), sum(judged)
    ), sprintf(
      "in %d of %d. `Rscript bench/run.R --page` regenerates this page.",
      sum(timings$ratio[with_caret] > 1), sum(with_caret)
    )),
    paragraph(
      "Each family of jobs has a new R process. In it, each job runs under caretrs (an installed",
      "release build, default threads)",
      "and under each peer, in turns and from the same seed. A time is the median of the runs that",
      "fit in a second or two, so a slow peer is timed once. A ratio within 15% of its goal, on",
      "either side, gives way to one from longer timing. Expect 10 to 20% between repeats, and",
      "up to a half on jobs of a few milliseconds when the machine's host is busy. Long runs",
      "have a garbage collection between them, and a run of a job under a millisecond repeats it in",
      "a loop. The ratio is the peer's time over caretrs's. Each job checks that the results agree,",
      "as closely as the method promises. caret runs on one core unless the row says otherwise. Its",
      "time on two workers, and ours on one thread, tell the gain from the code from that from threads."
    ),
    paragraph(sprintf(
      "Measured on %d cores of an %s %s AVX-512, Linux, R %s with %s; %s.",
      length(processor), processor[1], vectors,
      getRversion(), gsub("^lib|p?[-.].*", "", basename(extSoftVersion()[["BLAS"]])),
      toString(paste(peers, versions))
    ))
  )
}

sweep_text <- function() {
  paragraph(
    "Each export that computes, on samples of", paste0(sweep_table_in_use()$about, "."),
    "`CARETRS_SWEEP` picks another table of `bench/sweep-data.R`. A cell has a figure for each of",
    paste(as_number(sweep_sizes), collapse = " / "), "rows. The goals are to beat caret, on one",
    "worker or two, and to be twice as fast as the fastest other peer.",
    if (length(unswept_exports())) paste0("Not timed: ", toString(sort(unswept_exports())), ".")
  )
}

draw_chart <- function(timings, file) {
  rows <- timings[timings$peer == "caret" & timings$goal >= 5, ]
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

family_sections <- function(timings, families, table) {
  unlist(lapply(intersect(families, timings$family), function(family) {
    note <- if (family %in% names(family_notes)) paragraph(family_notes[[family]])
    rows <- timings[timings$family == family, ]
    c(paste("###", family_titles[[family]]), "", note, table(rows), "")
  }))
}

write_page <- function(timings, memory) {
  timings <- with_fastest_peers(timings)
  draw_chart(timings, "docs/performance.png")
  swept <- startsWith(names(family_titles), "sweep")
  writeLines(c(
    "# Performance", "", method_text(timings),
    "![Speed relative to caret, with each job's goal](performance.png)", "",
    "## Jobs with a goal", "", family_sections(timings, names(family_titles)[!swept], job_table),
    "## Sweep", "", sweep_text(), family_sections(timings, names(family_titles)[swept], sweep_table),
    memory_section(memory)
  ), "docs/performance.md")
}
