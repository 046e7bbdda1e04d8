# Makes man/figures/report.png, the README's picture of a report.
# Usage, from the project's root: Rscript tools/report-picture.R
# Needs the installed caretrs, kernlab, rmarkdown, and the programs chromium and pngquant.
source <- tempfile(fileext = ".Rmd")
writeLines(con = source, r"(
```{r, include = FALSE}
library(caretrs)
data(spam, package = "kernlab")
set.seed(32343)
rows <- createDataPartition(spam$type, p = 0.75, list = FALSE)
testing <- spam[-rows, ]
fit <- train(type ~ ., spam[rows, ], method = "glm")
```
```{r}
confusionMatrix(predict(fit, testing), testing$type, positive = "spam")
```
)")
format <- rmarkdown::html_document(mathjax = NULL, pandoc_args = "--metadata=pagetitle:Report")
page <- rmarkdown::render(source, format, quiet = TRUE)

picture <- "man/figures/report.png"
run <- function(program, ...) stopifnot(system2(program, c(...), stderr = FALSE) == 0L)
run(
  "chromium", "--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=880,400",
  "--force-device-scale-factor=2", paste0("--screenshot=", picture), shQuote(page)
)
run("pngquant", "--force", "--strip", "--output", picture, "32", picture)
