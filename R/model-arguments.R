# Deciding whether a native learner can honour the extra arguments of train().

# `defaults`, updated from `dots` as the reference function would match them, abbreviations too.
# NULL if there is another argument: one of the reference's own, which `others` names, or one that
# is not known to be idle.
native_arguments <- function(dots, defaults, others) {
  given <- names(dots) %||% character(length(dots))
  found <- pmatch(given, c(names(defaults), others))
  matched <- !is.na(found)
  if (any(found[matched] > length(defaults)) || !all(given[!matched] %in% idle_arguments())) {
    return(NULL)
  }
  defaults[found[matched]] <- dots[matched]
  defaults
}

# Scripts pass these to every method alike. A function without such an argument ignores it.
idle_arguments <- function() {
  c(
    "verbose", "trace", "importance", "family", "distribution", "scale", "linout", "maxit",
    "MaxNWts", "ntree", "prox", "proximity", "num.threads"
  )
}

# Scripts compute counts, as in `nrow(x) / 10`, and caret and its learners round them down.
whole_part <- function(x) if (is_number(x)) trunc(x) else x

is_switch <- function(x) isTRUE(x) || isFALSE(x)

# Whether all of `x` are finite numbers from `min` to `max`.
all_within <- function(x, min = 0, max = Inf) {
  is.numeric(x) && all(is.finite(x)) && all(x >= min & x <= max)
}

all_positive <- function(x) all_within(x) && all(x > 0)

all_counts <- function(x, max = .Machine$integer.max) all_within(x, 1, max) && all(x == trunc(x))

# Whether `prior` is absent, or has a probability for each class of `y`.
is_prior <- function(prior, y) {
  is.null(prior) || (all_within(prior) && length(prior) == nlevels(y) && abs(sum(prior) - 1) < 5e-6)
}

check_finite_columns <- function(x) {
  unusable <- if (!all_finite(x)) colnames(x)[colSums(!is.finite(x)) > 0]
  if (length(unusable)) {
    abort("Column %s has missing, infinite or enormous values.", quote_names(unusable))
  }
}
