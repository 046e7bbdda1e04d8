skip_if_not_installed("rmarkdown")
skip_if_not(rmarkdown::pandoc_available("2.11"))

awkward <- c("<b>", "a|b", "50%", "$x_1$", "\\(y\\)", "*a* -- `b`", "[c](d) & @e", "#1~^{\"")
chinese <- "\u5783\u573e\u90ae\u4ef6"

# Renders each of `objects` as the bare value of a chunk, and gives the file.
render_objects <- function(objects, format, frame = parent.frame()) {
  source <- file.path(withr::local_tempdir(.local_envir = frame), "report.Rmd")
  chunks <- sprintf("```{r, echo = FALSE}\nobjects[[%d]]\n```\n", seq_along(objects))
  writeLines(c("---", "title: Report", "---", chunks), source)
  quietly(rmarkdown::render(source, format, quiet = TRUE))
}

# The text that a reader sees.
visible_text <- function(file, from = NULL) {
  text <- paste0(file, ".txt")
  if (endsWith(file, ".pdf")) {
    system2("pdftotext", shQuote(c("-layout", file, text)))
  } else {
    rmarkdown::pandoc_convert(file, "plain", from, text, options = "--columns=2000")
  }
  paste(readLines(text, encoding = "UTF-8", warn = FALSE), collapse = "\n")
}

expect_shows <- function(text, wanted) {
  expect_identical(wanted[!vapply(wanted, grepl, NA, text, fixed = TRUE)], character())
}

skip_without_latex <- function(engine, ...) {
  skip_on_cran()
  skip_if_not(all(nzchar(Sys.which(c(engine, "kpsewhich", "pdftotext")))), paste("no", engine))
  for (file in c("colortbl.sty", "lmodern.sty", ...)) {
    skip_if(system2("kpsewhich", file, stdout = FALSE) != 0L, paste("no", file))
  }
}

labelled <- function(classes) confusionMatrix(factor(classes, classes), factor(classes, classes))

spam <- confusionMatrix(matrix(c(660, 37, 59, 394), 2, dimnames = list(c("ham", "spam"), NULL)))
spam_report <- c(
  "Prediction", "Reference", "660", "1,150", "Positive class: ham", "0.9165", "(0.8990, 0.9319)",
  "Sensitivity", "0.9469"
)

test_that("a bare confusion matrix is a report in HTML, Word and GitHub Markdown", {
  objects <- list(spam, labelled(c(awkward, chinese)))
  formats <- list(
    html = rmarkdown::html_fragment(mathjax = FALSE), docx = rmarkdown::word_document(),
    gfm = rmarkdown::github_document(html_preview = FALSE)
  )
  for (name in names(formats)) {
    text <- visible_text(render_objects(objects, formats[[name]]), name)
    expect_shows(text, c(spam_report, awkward, chinese))
    expect_false(grepl("##", text, fixed = TRUE))
  }
})

test_that("a PDF shows every label as typed, and all of 26 classes", {
  skip_without_latex("pdflatex")
  classes <- paste0("class", LETTERS)
  objects <- list(spam, labelled(awkward), labelled(classes))
  file <- render_objects(objects, rmarkdown::pdf_document())
  text <- visible_text(file)
  expect_shows(text, c(spam_report, awkward))
  # Each class heads a column and a row of counts, and a row of statistics.
  expect_true(all(lengths(lapply(classes, function(x) gregexpr(x, text)[[1L]])) >= 3L))
})

test_that("a PDF shows Chinese labels with either engine", {
  for (engine in c("pdflatex", "xelatex")) {
    skip_without_latex(engine, if (engine == "xelatex") "xeCJK.sty" else "c70gbsn.fd")
    format <- rmarkdown::pdf_document(latex_engine = engine)
    expect_shows(visible_text(render_objects(list(labelled(c("a|b", chinese))), format)), chinese)
  }
})

test_that("tables are split to fit a page, and lose nothing", {
  table <- counts_block(named_counts(labelled(LETTERS)), "Counts")
  parts <- split_table(table, 60)
  expect_true(all(vapply(parts, function(part) sum(column_widths(part)), 0) <= 60))
  rejoined <- do.call(cbind, lapply(parts, function(part) part$cells[, -1]))
  expect_identical(rejoined, table$cells[, -1])
})

test_that("fits and comparisons are reports too", {
  fits <- list("a|b" = saved_fit(), wide = saved_fit(k = 15))
  scores <- resamples(fits)
  ranks <- cbind(first = 4:9, second = c(1, 5, 2, 3, 3, 1), third = 0)
  objects <- list(
    fits[[1]], saved_fit(once(), k = 3), confusionMatrix(fits[[1]]), scores, summary(scores),
    diff(scores), summary(diff(scores)), correctedTTest(fits[[1]], fits[[2]]),
    bayesianTTest(fits[[1]], fits[[2]]), friedmanTest(ranks), mcnemarTest(diag(2) + 3),
    saved_fit(fitter = nestedTrain)
  )
  wanted <- c(
    "k-Nearest Neighbors", "Cross-Validated (3 fold) Confusion Matrix", "Resampling results",
    "The final value used", "Median", "a|b - wide", "Above the diagonal", "mean difference",
    "practically equivalent", "Nemenyi", "McNemar's exact test", "Inner winners"
  )
  for (format in list(rmarkdown::html_fragment(mathjax = FALSE), rmarkdown::word_document())) {
    text <- visible_text(render_objects(objects, format))
    expect_shows(text, wanted)
    expect_false(grepl("##", text, fixed = TRUE))
  }
})

test_that("one option, or a source that is not Markdown, gives plain text", {
  knit <- function(text) knitr::knit(text = text, quiet = TRUE, envir = list2env(list(cm = spam)))
  expect_match(knit("```{r}\ncm\n```"), "| Accuracy | 0.9165 |", fixed = TRUE)
  expect_match(knit("<<>>=\ncm\n@"), "Accuracy : 0.9165")
  withr::local_options(caretrs.report = FALSE)
  expect_match(knit("```{r}\ncm\n```"), "Accuracy : 0.9165")
})

test_that("the template renders", {
  source <- file.path(withr::local_tempdir(), "report.Rmd")
  rmarkdown::draft(source, "model-report", package = "caretrs", edit = FALSE)
  file <- rmarkdown::render(source, rmarkdown::md_document("gfm"), quiet = TRUE, envir = new.env())
  expect_shows(visible_text(file, "gfm"), c("Differences Between Models", "Positive class: case"))
})

test_that("an interval beside two estimates says that it is for their difference", {
  skip_if_not_installed("knitr")
  test <- delongTest(mtcars$mpg, mtcars$drat, mtcars$am, positive = 1)
  expect_match(knitr::knit_print(test), "95% CI of the difference", fixed = TRUE)
})
