#' Reports in R Markdown and Quarto
#'
#' When one of these is the value of a chunk, it renders as formatted tables:
#'
#' * a [confusionMatrix()], of predictions or of a fit;
#' * a fit from [train()] or [nestedTrain()];
#' * [resamples()], their differences, the summaries of both, and the tests between models.
#'
#' This works for HTML, PDF, Word and GitHub Markdown, without `results = "asis"`. Tables that are
#' too wide for a page continue below. Labels appear as typed, whatever characters they hold. In a
#' PDF, Chinese and Japanese labels need the LaTeX package `CJKutf8` with pdflatex, or `xeCJK` with
#' xelatex.
#'
#' For plain text, call `print()` on the object, or set `options(caretrs.report = FALSE)` for the
#' whole document. To start a report from a template, run
#' `rmarkdown::draft("report.Rmd", "model-report", package = "caretrs")`.
#'
#' @examplesIf requireNamespace("knitr", quietly = TRUE)
#' cm <- confusionMatrix(mtcars$wt < 3.2, mtcars$am == 1, positive = TRUE)
#' cat(knitr::knit_print(cm))
#' @name caretrs-reports
NULL

# A report is a list of blocks, and all the text in them is plain: the writers escape it.

report_title <- function(text) list(kind = "title", text = text)

# A paragraph for each element of `text`.
report_text <- function(text) if (length(text)) list(kind = "text", text = text)

# `cells` is a character matrix with column names. Its first `labels` columns name the rows.
# `strong` flags cells to stress, and `shade` gives each a level from 0 to 1. `spanner` heads the
# other columns.
report_table <- function(cells, caption, labels = 1L, strong = FALSE, shade = 0, spanner = NULL) {
  shaped <- function(values) matrix(values, nrow(cells), ncol(cells))
  list(
    kind = "table", cells = shaped(paste(cells)), header = paste(colnames(cells)),
    caption = caption, labels = labels, strong = shaped(strong), shade = shaped(shade),
    spanner = spanner
  )
}

# Two columns, from a named character vector.
report_values <- function(values, caption, header = c("Statistic", "Value")) {
  report_table(`colnames<-`(cbind(names(values), values), header), caption)
}

# A character matrix, with its row names as a first column headed `corner`.
report_matrix <- function(cells, caption, corner = "", ...) {
  labelled <- cbind(rownames(cells), cells)
  colnames(labelled) <- c(corner, colnames(cells))
  report_table(labelled, caption, ...)
}

# A data frame of text, as format() gives it.
report_frame <- function(frame, caption, ...) report_table(trimws(as.matrix(frame)), caption, ...)

# Numbers in the shape of `x`, all with the decimal places that show four digits of the largest.
number_text <- function(x) {
  largest <- max(0, abs(x[is.finite(x)]))
  if (largest > 0 && (largest < 1e-5 || largest > 1e12)) {
    return(replace(x, TRUE, sprintf("%.3e", x)))
  }
  decimal_text(x, if (largest > 0) max(0L, 3L - floor(log10(largest))) else 0L)
}

# Numbers to a fixed number of decimal places, in the shape of `x`.
decimal_text <- function(x, digits = 4L) {
  x[] <- ifelse(is.na(x), "NA", sprintf("%.*f", as.integer(digits), x))
  x
}

p_value_text <- function(p) {
  p[] <- vapply(p, format.pval, "", digits = 4L)
  p
}

# The body of every knit_print() method. `blocks` is evaluated only if it is needed.
knit_report <- function(x, blocks, inline = FALSE, ...) {
  # Sweave, HTML and reStructuredText sources are not Markdown.
  markdown <- (knitr::opts_knit$get("out.format") %||% "markdown") %in% c("markdown", "jekyll")
  if (!markdown || inline || !check_flag(getOption("caretrs.report", TRUE), "caretrs.report")) {
    return(knitr::normal_print(x))
  }
  blocks <- without_nulls(blocks)
  target <- knitr::pandoc_to() %||% "markdown"
  if (knitr::is_html_output() && !grepl("markdown|gfm|commonmark", target)) {
    return(as_knit_output(html_report(blocks)))
  }
  if (target %in% c("latex", "beamer", "pdf")) {
    lines <- latex_report(blocks)
    return(as_knit_output(lines, latex_dependencies(lines)))
  }
  as_knit_output(markdown_report(blocks, paged = target %in% c("docx", "odt", "pptx", "typst")))
}

as_knit_output <- function(lines, meta = NULL) {
  knitr::asis_output(paste(c("", "", lines, "", ""), collapse = "\n"), meta = meta)
}
