# What the writers of reports share: fitting tables to a page, and keeping text as typed.

# The characters that each column needs. Headers wrap between words.
column_widths <- function(table, padding = 3L) {
  longest <- function(text) max(0L, nchar(text, "width"))
  words <- vapply(strsplit(table$header, " ", fixed = TRUE), longest, 0L)
  pmax(words, apply(table$cells, 2L, longest)) + padding
}

# As few tables as fit in `width` characters, of about equal widths, each with the labels.
split_table <- function(table, width, padding = 3L) {
  widths <- column_widths(table, padding)
  labels <- seq_len(table$labels)
  values <- setdiff(seq_along(widths), labels)
  room <- max(width - sum(widths[labels]), width / 2)
  middles <- (cumsum(widths[values]) - widths[values] / 2) / sum(widths[values])
  for (count in seq_along(values)) {
    groups <- unname(split(values, floor(middles * count)))
    if (all(vapply(groups, function(group) sum(widths[group]), 0) <= room)) break
  }
  lapply(groups, function(group) table_part(table, seq_len(nrow(table$cells)), c(labels, group)))
}

table_part <- function(table, rows, columns) {
  for (field in c("cells", "strong", "shade")) {
    table[[field]] <- table[[field]][rows, columns, drop = FALSE]
  }
  table$header <- table$header[columns]
  if (rows[1L] > 1L || columns[table$labels + 1L] > table$labels + 1L) {
    table$caption <- sub("(, continued)?$", ", continued", table$caption)
  }
  table
}

# Even the smallest count shows, and black text stays legible on the largest.
shade_opacity <- function(shade) 0.08 + 0.5 * shade

# `replace` gets the characters of one string that match `pattern`. `text` keeps its shape.
replace_characters <- function(text, pattern, replace) {
  text[] <- gsub("[\r\n\t]", " ", enc2utf8(text))
  special <- grepl(pattern, text, perl = TRUE)
  found <- gregexpr(pattern, text[special], perl = TRUE)
  regmatches(text[special], found) <- lapply(regmatches(text[special], found), replace)
  text
}

collapsing_spaces <- function() "^ | $|(?<= ) "

# Both HTML and Markdown read a numeric character reference as plain text. Backslashes would not do:
# R Markdown reads `\(` as mathematics.
as_references <- function(text, pattern) {
  text <- replace_characters(text, pattern, function(found) {
    sprintf("&#%d;", vapply(found, utf8ToInt, 0L))
  })
  text[] <- gsub(collapsing_spaces(), "&#160;", text, perl = TRUE)
  text
}
