# Usage, from the project's root: Rscript bench/false-positives.R [RUNS] [PAGE]
# Measures how often diff(resamples()) finds a difference, and writes docs/false-positives.md.
suppressPackageStartupMessages(library(caretrs))
options(caretrs.threads = 1L)
arguments <- commandArgs(TRUE)
runs <- as.integer(c(arguments, 400L)[1L])
page <- c(arguments[-1L], "docs/false-positives.md")[1L]

independent <- function(n) rnorm(n)
group_of <- function(n) rep(1:10, each = n / 10)
grouped <- function(n) (rnorm(10L)[group_of(n)] + sqrt(2) * rnorm(n)) / sqrt(3)
autocorrelated <- function(n) c(arima.sim(list(ar = 0.5), n, sd = sqrt(0.75)))

scheme <- function(control, draw = independent) list(control = control, draw = draw)
slices <- function(n, horizon, skip) {
  trainControl("timeslice", initialWindow = n / 2, horizon = horizon, skip = skip)
}
schemes <- list(
  `10-fold` = scheme(function(n) trainControl("cv", 10)),
  `3 x 10-fold` = scheme(function(n) trainControl("repeatedcv", 10, 3)),
  `25 bootstraps` = scheme(function(n) trainControl("boot", 25)),
  `25 hold-outs` = scheme(function(n) trainControl("LGOCV", 25)),
  `5x2cv` = scheme(function(n) trainControl("5x2cv")),
  `10 groups` = scheme(function(n) trainControl("LOGO", group = group_of(n)), grouped),
  `Adjacent time slices` = scheme(function(n) slices(n, n / 20, n / 20 - 1), autocorrelated),
  `Overlapping time slices` = scheme(function(n) slices(n, n / 20, n / 100 - 1), autocorrelated)
)

learners <- list(
  Linear = list(outcome = identity, metric = "RMSE", arguments = list(method = "lm")),
  `1-NN` = list(
    outcome = function(signal) factor(signal > median(signal)), metric = "Accuracy",
    arguments = list(method = "knn", tuneGrid = data.frame(k = 1))
  )
)

# Models `a` and `b` see different columns that matter equally, and `worse` sees a weaker pair.
views <- list(a = 1:2, b = 3:4, worse = 5:6)
effects <- c(1, 1, 1, 1, 0.3, 0.3)

one_run <- function(seed, scheme, learner, n) {
  set.seed(seed)
  x <- vapply(effects, function(effect) scheme$draw(n), numeric(n))
  y <- learner$outcome(drop(x %*% effects) + scheme$draw(n) / 2)
  control <- scheme$control(n)
  control$returnData <- FALSE
  # Power needs less precision, so its third fit is made in every fifth run.
  fits <- lapply(if (seed %% 5 == 0) views else views[1:2], function(columns) {
    set.seed(-seed)
    arguments <- c(list(x[, columns], y, trControl = control), learner$arguments)
    suppressWarnings(do.call(train, arguments))
  })
  differences <- diff(resamples(fits), metric = learner$metric)
  default <- vapply(differences$statistics[[1L]], `[[`, 0, "p.value")
  textbook <- if (control$method == "5x2cv") fTest5x2cv else correctedTTest
  0.05 > c(
    default = default[["a.diff.b"]], textbook = textbook(fits$a, fits$b)$p.value,
    plain = t.test(differences$difs[[1L]][, "a.diff.b"])$p.value,
    power = unname(default["a.diff.worse"])
  )
}

cells <- expand.grid(
  n = c(100L, 400L), learner = names(learners), scheme = names(schemes), stringsAsFactors = FALSE
)
rates <- do.call(rbind, parallel::mclapply(seq_len(nrow(cells)), function(i) {
  found <- vapply(
    i * 1e5 + seq_len(runs), one_run, logical(4L),
    schemes[[cells$scheme[i]]], learners[[cells$learner[i]]], cells$n[i]
  )
  100 * rowMeans(found, na.rm = TRUE)
}, mc.preschedule = FALSE))

page_text <- "# False positives and power of model comparisons

How often a test reports p < 0.05. Between two equally good models that should be 5%% of the time.
The highest rate below is %.1f%% for the default of `diff(resamples())` and `compare_models()`, and
%.1f%% for caret's default, the plain t-test.

| Scheme | Learner | Rows | Default | Textbook | `t.test` | Power of the default |
|---|---|--:|--:|--:|--:|--:|
%s

## Method

`Rscript bench/false-positives.R %d` writes this page, from fixed seeds. Each row has that many
fresh data sets, so a rate of 5%% has a standard error of %.1f points.

- **Tests.** The textbook test is `fTest5x2cv()` for 5x2cv and `correctedTTest()` elsewhere. The
  default is stricter where resamples reuse test rows: see `?compare_models`. None is adjusted.
- **Data.** The outcome is `x1 + x2 + x3 + x4 + 0.3 (x5 + x6) + e / 2`, all standard normal. For
  groups, a third of each variable's variance is shared within a group. For time slices, each
  variable is autoregressive with coefficient 0.5.
- **Models.** One sees `x1, x2` and another `x3, x4`, so by symmetry they are equally good. Power is
  that of the first against a third, which sees `x5, x6`, on every fifth data set.
- **Learners.** The stable one is `lm`, scored by RMSE. The unstable one is the nearest neighbour,
  on the outcome cut at its median, scored by accuracy.
- **Schemes.** Hold-outs train on 75%% of the rows. Groups are left out one at a time. Time slices
  train on half of the rows and test on the next 5%%,
  in steps of 5%% (adjacent) or 1%% (overlapping)."

rows <- with(cbind(cells, rates), sprintf(
  "| %s | %s | %d | %.1f%% | %.1f%% | %.1f%% | %.0f%% |",
  scheme, learner, n, default, textbook, plain, power
))
writeLines(con = page, sprintf(
  page_text, max(rates[, "default"]), max(rates[, "plain"]), paste(rows, collapse = "\n"), runs,
  100 * sqrt(0.05 * 0.95 / runs)
))
