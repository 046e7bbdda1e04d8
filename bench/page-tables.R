# The tables of docs/performance.md.

as_time <- function(seconds) {
  scale <- 1L + (seconds >= 1e-3) + (seconds >= 1)
  paste(signif(seconds * c(1e6, 1e3, 1)[scale], 2 + (scale == 3L)), c("\u00b5s", "ms", "s")[scale])
}

as_number <- function(x) trimws(formatC(x, format = "fg", big.mark = ",", digits = 15))

# A ratio just under one must not read as one.
as_ratio <- function(ratio) {
  shown <- ifelse(ratio < 1, floor(100 * ratio) / 100, signif(ratio, 3 - (ratio > 1000)))
  paste0(as_number(shown), "x")
}

is_missed <- function(rows) !is.na(rows$goal) & (rows$ratio < rows$goal | !rows$agree)

# In bold where the goal is missed.
verdicts <- function(rows) {
  text <- paste0(as_ratio(rows$ratio), ifelse(rows$agree, "", " (results differ)"))
  ifelse(is_missed(rows), paste0("**", text, "**"), text)
}

# Columns that are empty throughout are left out.
markdown_table <- function(columns, text_columns = 1L) {
  columns <- Filter(function(cells) any(nzchar(cells)), columns)
  line <- function(cells) paste("|", do.call(paste, c(unname(as.list(cells)), sep = " | ")), "|")
  rule <- ifelse(seq_along(columns) %in% text_columns, "---", "--:")
  c(line(names(columns)), line(rule), line(columns))
}

job_table <- function(rows) {
  markdown_table(text_columns = c(1L, 4L), list(
    Job = rows$job, caretrs = as_time(rows$seconds), `One thread` = as_time(rows$one_thread),
    Peer = rows$peer, `Its time` = as_time(rows$peer_seconds), Ratio = verdicts(rows),
    Goal = paste0(signif(rows$goal, 2), "x")
  ))
}

# Of the peers other than caret, each job of the sweep keeps the fastest.
with_fastest_peers <- function(timings) {
  other <- startsWith(timings$family, "sweep") & !timings$peer %in% c("", "caret", two_workers)
  fastest <- ave(ifelse(other, timings$peer_seconds, Inf), timings$job, FUN = min)
  timings[!other | timings$peer_seconds == fastest, ]
}

sweep_row <- function(rows) {
  by_size <- function(cells) paste(cells, collapse = " / ")
  own <- rows[!duplicated(rows$job), ]
  caret <- rows[rows$peer == "caret", ]
  peers <- rows[!rows$peer %in% c("", "caret", two_workers), ]
  forked <- rows[rows$peer == two_workers, ]
  alone <- if (nrow(forked)) as_ratio(caret$peer_seconds / caret$one_thread)
  against <- function(rows) if (nrow(rows)) by_size(verdicts(rows)) else ""
  sizes <- as.numeric(sub(".* @ ", "", own$job))
  c(
    Job = paste0(
      sub(" @ .*", "", own$job[1]),
      if (!identical(sizes, sweep_sizes)) sprintf(" (%s rows)", by_size(as_number(sizes)))
    ),
    caretrs = by_size(as_time(own$seconds)), `Against caret` = against(caret),
    `On one thread` = by_size(alone), `Against caret on 2 workers` = against(forked),
    `Against the fastest peer` = trimws(paste(against(peers), toString(unique(peers$peer))))
  )
}

sweep_table <- function(rows) {
  cases <- sub(" @ .*", "", rows$job)
  cells <- lapply(split(rows, factor(cases, unique(cases))), sweep_row)
  markdown_table(as.data.frame(do.call(rbind, cells)))
}
