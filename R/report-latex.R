# Reports as LaTeX. Each table is a box, so narrow ones stand side by side, and none is torn from
# its caption.

latex_report <- function(blocks) {
  title <- "\\par\\medskip{\\large\\bfseries %s}\\par\\nopagebreak"
  body <- lapply(blocks, function(block) {
    switch(block$kind,
      title = sprintf(title, latex_text(block$text)),
      text = sprintf("\\par %s\\par\\nopagebreak", latex_text(block$text)),
      table = latex_tables(block)
    )
  })
  c(
    "```{=latex}", "\\begingroup\\raggedright\\setlength{\\lineskip}{1.2em}",
    # For documents that ignore the packages which a chunk asks for.
    "\\providecommand{\\cellcolor}[2][]{}\\providecommand{\\caretrsCJK}[1]{#1}",
    unlist(body), "\\par\\endgroup\\medskip", "```"
  )
}

latex_dependencies <- function(lines) {
  # LaTeX's default fonts lack these characters: pdflatex would stop, and the others leave gaps.
  cjk <- c(
    "\\ifPDFTeX",
    "  \\usepackage{CJKutf8}",
    "  \\providecommand{\\caretrsCJK}[1]{\\begin{CJK}{UTF8}{gbsn}#1\\end{CJK}}",
    "\\else\\ifXeTeX",
    "  \\IfFileExists{xeCJK.sty}{\\usepackage[quiet]{xeCJK}}{}",
    "\\else",
    "  \\IfFileExists{ctex.sty}{\\usepackage[scheme=plain]{ctex}}{}",
    "\\fi\\fi"
  )
  needs_cjk <- any(grepl("\\caretrsCJK{", lines, fixed = TRUE))
  c(
    lapply(c("graphicx", "colortbl"), rmarkdown::latex_dependency),
    if (needs_cjk) list(rmarkdown::latex_dependency("iftex", extra_lines = cjk))
  )
}

latex_text <- function(text) {
  commands <- c(
    "\\" = "textbackslash", "~" = "textasciitilde", "^" = "textasciicircum", "<" = "textless",
    ">" = "textgreater", "|" = "textbar", "\"" = "textquotedbl", "'" = "textquotesingle",
    "`" = "textasciigrave"
  )
  text <- replace_characters(text, "[\\\\~^<>|\"'`{}#$%&_]", function(found) {
    ifelse(found %in% names(commands), sprintf("\\%s{}", commands[found]), paste0("\\", found))
  })
  # Braces keep "--" from becoming a dash, and "[" or "*" from reading as an option of `\\`.
  text[] <- gsub("([[*]|-(?=-)|,(?=,))", "{\\1}", text, perl = TRUE)
  text[] <- gsub(collapsing_spaces(), "~", text, perl = TRUE)
  cjk <- "([\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]+)"
  text[] <- gsub(cjk, "\\\\caretrsCJK{\\1}", text, perl = TRUE)
  text
}

# A table too wide for the page is set tighter, then split by columns; a long one is split by rows.
latex_tables <- function(table) {
  dense <- sum(column_widths(table)) > 100
  parts <- if (dense) split_table(table, width = 130, padding = 1L) else list(table)
  rows <- seq_len(nrow(table$cells))
  pages <- split(rows, ceiling(rows / length(rows) * ceiling(length(rows) / 32)))
  lapply(parts, function(part) {
    lapply(pages, function(rows) latex_box(table_part(part, rows, seq_along(part$header)), dense))
  })
}

latex_box <- function(table, dense) {
  size <- if (dense) "\\footnotesize\\setlength{\\tabcolsep}{2.5pt}" else "\\small"
  c(
    sprintf("\\sbox0{%s\\renewcommand{\\arraystretch}{1.15}%%", size),
    latex_tabular(table),
    "}\\leavevmode\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\box0}\\else\\box0\\fi",
    "\\hskip 2em"
  )
}

latex_tabular <- function(table) {
  cells <- latex_text(table$cells)
  cells[table$strong] <- sprintf("\\textbf{%s}", cells[table$strong])
  shaded <- table$shade > 0
  colour <- 1 - outer(shade_opacity(table$shade[shaded]), 1 - c(49, 130, 189) / 255)
  fill <- sprintf("\\cellcolor[rgb]{%.2f,%.2f,%.2f}", colour[, 1L], colour[, 2L], colour[, 3L])
  cells[shaded] <- paste0(fill, cells[shaded])
  align <- ifelse(seq_along(table$header) <= table$labels, "l", "r")
  rule <- function(points) sprintf("\\noalign{\\hrule height %spt}", points)
  caption <- sprintf("\\textbf{%s}", latex_text(table$caption))
  c(
    sprintf("\\begin{tabular}[t]{%s}", paste(align, collapse = "")),
    sprintf("\\multicolumn{%d}{@{}l}{%s}\\\\", length(align), caption), rule("0.8"),
    paste(latex_header(table, align), "\\\\"), rule("0.4"),
    paste(apply(cells, 1L, paste, collapse = " & "), "\\\\"), rule("0.8"),
    "\\end{tabular}%"
  )
}

latex_header <- function(table, align) {
  header <- latex_text(table$header)
  if (sum(pmax(nchar(table$header, "width") + 3L, column_widths(table))) > 100) {
    lines <- Map(strwrap, table$header, column_widths(table, padding = 1L))
    stacked <- vapply(lines, function(words) paste(latex_text(words), collapse = "\\\\"), "")
    header <- sprintf("\\begin{tabular}[b]{@{}%s@{}}%s\\end{tabular}", align, stacked)
  }
  spanner <- sprintf(
    "%s\\multicolumn{%d}{c}{%s}",
    strrep("& ", table$labels), sum(align == "r"), latex_text(as.character(table$spanner))
  )
  c(spanner, paste(header, collapse = " & "))
}
