# What the tests between models share in building their results.

alternatives <- c("two.sided", "less", "greater")

# Fields that are NULL are left out.
new_htest <- function(method, data_name, statistic, p_value, ..., class = NULL) {
  fields <- list(statistic = statistic, p.value = unname(p_value), ...)
  fields <- c(fields, method = method, data.name = data_name)
  `class<-`(fields[lengths(fields) > 0L], c(class, "caretrs_htest", "htest"))
}

# "x and y", from the expressions that a caller passed. do.call() passes whole data sets.
name_arguments <- function(...) {
  text <- function(x) {
    line <- if (is.name(x)) as.character(x) else deparse(x, backtick = TRUE, nlines = 1L)
    if (endsWith(line, " ")) trimws(line, "right") else line
  }
  expressions <- list(...)
  paste(vapply(expressions[!vapply(expressions, is.null, NA)], text, ""), collapse = " and ")
}

# `tails` holds the chances of a statistic at most, and at least, the one observed.
sided_p_value <- function(tails, alternative) {
  switch(alternative,
    less = tails[[1L]],
    greater = tails[[2L]],
    two.sided = min(1, 2 * min(tails))
  )
}

t_interval <- function(estimate, error, df, level, alternative = "two.sided") {
  reach <- error * qt(if (alternative == "two.sided") (1 + level) / 2 else level, df)
  limits <- switch(alternative,
    less = c(-Inf, estimate + reach),
    greater = c(estimate - reach, Inf),
    two.sided = estimate + c(-reach, reach)
  )
  `attr<-`(limits, "conf.level", level)
}

# A test of whether `estimate`, a difference with standard error `error`, is zero.
t_htest <- function(method, data_name, statistic, df, estimate, error, alternative, level, ...) {
  new_htest(
    method, data_name, c(t = statistic),
    sided_p_value(pt(c(statistic, -statistic), df), alternative),
    parameter = c(df = df), conf.int = t_interval(estimate, error, df, level, alternative),
    estimate = c(`mean difference` = estimate), null.value = c(`mean difference` = 0),
    stderr = error, alternative = alternative, ...
  )
}
