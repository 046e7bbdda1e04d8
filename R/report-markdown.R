# Reports as Markdown, for GitHub and for whatever else pandoc makes of it, such as Word.

# A page has a width, whereas a browser scrolls.
markdown_report <- function(blocks, paged) {
  parts <- lapply(blocks, function(block) {
    switch(block$kind,
      title = c(markdown_strong(markdown_text(block$text)), ""),
      text = rbind(markdown_text(block$text), ""),
      table = lapply(split_table(block, if (paged) 78 else Inf), markdown_table, paged)
    )
  })
  unlist(parts)
}

# pandoc's caption stays on the page of its table, but GitHub has no such thing.
markdown_table <- function(table, paged) {
  caption <- markdown_text(table$caption)
  if (paged) {
    return(c(pipe_table(table), "", paste("Table:", caption), ""))
  }
  c(sprintf("*%s*", caption), "", pipe_table(table), "")
}

markdown_text <- function(text) {
  markup <- "[][\\\\`*_{}<>#|$&~^@\"']"
  smart_punctuation <- "-(?=-)|(?<=-)-|\\.(?=\\.)|(?<=\\.)\\."
  emoji <- ":(?=\\S)"
  # A paragraph that begins with "1. " or "- " would be a list.
  list_marker <- "^[-+:%(](?=\\w*[.)]? )|^\\w+\\K[.)](?= )"
  as_references(text, paste(markup, smart_punctuation, emoji, list_marker, sep = "|"))
}

markdown_strong <- function(text) ifelse(nzchar(text), sprintf("**%s**", text), "")

pipe_table <- function(table) {
  cells <- markdown_text(table$cells)
  cells[table$strong] <- markdown_strong(cells[table$strong])
  header <- table$header
  if (!is.null(table$spanner)) header[1L] <- paste(header[1L], "/", table$spanner)
  # pandoc shares out the width of a wide table as the dashes do.
  dashes <- strrep("-", column_widths(table) - 1L)
  rule <- ifelse(seq_along(dashes) <= table$labels, paste0(":", dashes), paste0(dashes, ":"))
  rows <- apply(rbind(markdown_text(header), cells), 1L, paste, collapse = " | ")
  append(paste("|", rows, "|"), paste0("|", paste(rule, collapse = "|"), "|"), after = 1L)
}
