# Which rows each resample trains and is scored on, and the seed of each fit.

# Returns `index` and `indexOut`, the `scheme`, and `singly` if each resample holds out its own row.
plan_resamples <- function(data, control, seed = sample.int(.Machine$integer.max, 1L)) {
  force(seed)
  scheme <- schemes()[[control$method]]
  groups <- plan_groups(control, data$source)
  own <- !is.null(control$index) || !is.null(control$indexOut)
  splits <- if (own && splits_rows(control)) {
    user_splits(control, data$source, groups)
  } else {
    # Labels have no classes to stratify by.
    y <- if (is.matrix(data$y)) logical(nrow(data$y)) else data$y
    preserving_seed({
      set.seed(seed)
      scheme$split(y, control, groups)
    })
  }
  if (is.null(splits[["train"]]) || !is.list(splits[["test"]])) {
    splits <- list(train = splits, test = rows_outside(splits, NROW(data$y)))
  }
  singly <- isTRUE(splits[["singly"]])
  list(index = splits$train, indexOut = splits$test, singly = singly, scheme = scheme)
}

rows_outside <- function(sets, total) {
  if (length(sets)) name_parts(complements(sets, total), "Resample")
}

# `group` may describe the rows as given, or those that `subset` and `na.action` left.
plan_groups <- function(control, source) {
  if (is.null(control$group)) {
    return(NULL)
  }
  if (control$method == "oob") {
    abort("Out-of-bag rows cannot respect `group`. Use a scheme such as \"cv\".")
  }
  group <- split_vector(control$group, "group")
  if (length(group) == source$given) group <- group[source$rows]
  read_groups(group, length(source$rows))
}

# A list of a vector of seeds for each resample, then the final fit's seed. NA for "none".
plan_seeds <- function(control, plan, candidates) {
  resamples <- max(length(plan$index), 1L) + isTRUE(plan$scheme$apparent)
  fits <- nrow(candidates$loop)
  if (control$method == "none") {
    return(if (is.list(control$seeds)) control$seeds else NA)
  }
  if (!all(is.na(control$seeds))) {
    return(check_seeds(as.list(control$seeds), resamples, fits))
  }
  count <- as.double(resamples) * fits + 1
  check_size(100 * count, "`number` resamples of this `tuneGrid`")
  drawn <- if (count > 1e6) sample.int(1e6L, count, TRUE) else drawing(rs_sample, 1e6L, count)
  owner <- c(rep(seq_len(resamples), each = fits), resamples + 1L)
  unname(split(drawn, new_factor(owner, as.character(seq_len(resamples + 1L)))))
}

check_seeds <- function(seeds, resamples, fits) {
  usable <- function(values, count) is.numeric(values) && !anyNA(values[seq_len(count)])
  enough <- length(seeds) > resamples &&
    all(vapply(seeds[seq_len(resamples)], usable, NA, fits)) && usable(seeds[[length(seeds)]], 1L)
  if (!enough) {
    abort(
      "`seeds` must be a list of %d vectors of %d integers, and then one for the final fit.",
      resamples, fits
    )
  }
  seeds
}

# The resamples as the engines take them. `also` lists rows to predict besides the held-out ones.
plan_tasks <- function(plan, control, total) {
  tasks <- list(
    train = plan$index, test = plan$indexOut, seeds = plan$seeds[seq_along(plan$index)],
    singly = plan$singly
  )
  if (isTRUE(plan$scheme$apparent)) tasks$seeds <- plan$seeds[seq_along(plan$index) + 1L]
  if (isTRUE(plan$scheme$optimism)) {
    tasks$also <- rep(list(seq_len(total)), length(plan$index))
  } else if (control$trainError && !isTRUE(plan$scheme$pooled)) {
    tasks$also <- plan$index
  }
  tasks
}

all_rows_task <- function(plan, total) {
  rows <- list(AllData = seq_len(total))
  list(train = rows, test = rows, seeds = plan$seeds[1L], singly = FALSE)
}

take_tasks <- function(tasks, which) {
  for (field in intersect(c("train", "test", "seeds", "also"), names(tasks))) {
    tasks[[field]] <- tasks[[field]][which]
  }
  tasks
}

# Reading a leave-one-out index would expand it for good.
training_rows <- function(tasks, i, total) {
  if (tasks$singly) seq_len(total)[-tasks$test[[i]]] else tasks$train[[i]]
}
