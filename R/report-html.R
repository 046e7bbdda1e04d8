# Reports as HTML. The colours are translucent, to suit light and dark themes.

html_report <- function(blocks) {
  body <- lapply(blocks, function(block) {
    switch(block$kind,
      title = html_tag("p", html_text(block$text), " class=\"caretrs-title\""),
      text = html_tag("p", html_text(block$text)),
      table = html_table(block)
    )
  })
  c(
    "```{=html}", html_style(),
    # Without these classes, MathJax would typeset a label such as \(x\).
    "<div class=\"caretrs-report tex2jax_ignore mathjax_ignore\">", unlist(body), "</div>", "```"
  )
}

html_style <- function() {
  rules <- c(
    "{display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0.8em 2.5em}",
    "{margin: 1em 0 1.5em}",
    "p {flex: 0 0 100%; margin: 0}",
    "p + p {margin-top: -0.6em}",
    ".caretrs-title {font-size: 1.15em; font-weight: 600}",
    "> div {max-width: 100%; overflow-x: auto}",
    "table {width: auto; margin: 0; border: 0; border-collapse: collapse; font-size: 0.95em}",
    "caption {caption-side: top; padding: 0.3em 0; color: inherit; text-align: left}",
    "thead {border-top: 2px solid #8888; border-bottom: 1px solid #888a}",
    "tbody {border-bottom: 2px solid #8888}",
    "tbody tr + tr {border-top: 1px solid #8882}",
    ":is(th, td) {padding: 0.25em 0.7em; border: 0; text-align: right; vertical-align: bottom}",
    "td {font-variant-numeric: tabular-nums; white-space: nowrap}",
    "caption {font-weight: 600; white-space: nowrap}",
    "th {font-weight: 600}",
    "tbody th {font-weight: normal; white-space: nowrap}",
    ".caretrs-label {text-align: left}",
    "th[colspan] {border-bottom: 1px solid #8885; text-align: center}",
    ".caretrs-dense :is(th, td) {padding: 0.15em 0.45em; font-size: 0.85em}"
  )
  c("<style>", paste(".caretrs-report", rules), "</style>")
}

# Beyond HTML's own: what Quarto's shortcodes and bookdown's references begin with.
html_text <- function(text) as_references(text, "[&<>\"@`{\\\\]|\\((?=ref:|#)")

html_tag <- function(name, content, attributes = "") {
  sprintf("<%s%s>%s</%s>", name, attributes, content, name)
}

html_table <- function(table) {
  cells <- html_text(table$cells)
  cells[table$strong] <- html_tag("strong", cells[table$strong])
  is_label <- col(cells) <= table$labels
  shade <- sprintf(" style=\"background: rgba(49, 130, 189, %.2f)\"", shade_opacity(table$shade))
  attributes <- ifelse(table$shade > 0, shade, "")
  attributes[is_label] <- paste0(" scope=\"row\" class=\"caretrs-label\"", attributes[is_label])
  cells[] <- html_tag(ifelse(is_label, "th", "td"), cells, attributes)
  dense <- if (ncol(cells) > 12L) " class=\"caretrs-dense\"" else ""
  c(
    sprintf("<div><table%s data-quarto-disable-processing=\"true\">", dense),
    html_tag("caption", html_text(table$caption)),
    "<thead>", html_header(table), "</thead>",
    "<tbody>", html_tag("tr", apply(cells, 1L, paste, collapse = "")), "</tbody>",
    "</table></div>"
  )
}

html_header <- function(table) {
  is_label <- seq_along(table$header) <= table$labels
  attributes <- paste0(" scope=\"col\"", ifelse(is_label, " class=\"caretrs-label\"", ""))
  rows <- paste(html_tag("th", html_text(table$header), attributes), collapse = "")
  if (!is.null(table$spanner)) {
    spanner <- html_tag("th", html_text(table$spanner), sprintf(" colspan=\"%d\"", sum(!is_label)))
    rows <- c(paste0(strrep("<td></td>", table$labels), spanner), rows)
  }
  html_tag("tr", rows)
}
