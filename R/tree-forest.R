# The native forest, which rf and ranger configure. src/rust/core/src/learners/forest/settings.rs
# explains the settings; a limit of zero is none.

forest_settings <- function(layout, ...) {
  settings <- list(
    layout = layout, random_cuts = 0L, distinct_size = FALSE, root_of_any_size = FALSE,
    insist_on_root = FALSE, min_leaf = 1L, max_leaves = 0L, max_depth = 0L, subsets = TRUE,
    shares = FALSE, priors = numeric(), costs = numeric(), cutoff = numeric(), error_curve = FALSE,
    ranks = FALSE
  )
  given <- list(...)
  settings[names(given)] <- given
  settings
}

# The result has the trees in `forest`, and what the out-of-bag rows say about them.
grow_forest <- function(x, y, wts, settings, seed = draw_stream_seed(), threads = thread_count()) {
  # The smallest trees that are grown in practice have a node for every twenty rows.
  nodes <- min(nrow(x) / 20, 2 * settings$max_leaves[settings$max_leaves > 0], 2^30)
  check_size(settings$trees * (32 * nodes + 400 + 4 * settings$in_bag * nrow(x)), "The forest")
  numbered <- lengths(column_levels(x)) > 0L & !(unordered_columns(x) & settings$subsets)
  if (any(numbered)) x[numbered] <- lapply(x[numbered], as.integer)
  data <- native_dataset(x, y, wts)
  grow <- function(settings) native(rs_forest_fit(data, settings, seed, threads), colnames(x))
  # The size of a tree depends on the data. Where the largest would not fit, two are measured.
  memory <- if (settings$permutation) permutation_memory else ensemble_memory
  working <- sum(learner_memory(memory, x, y) * c(1, threads))
  if (!has_room(working + settings$trees * nrow(x) * (100 + 16 * nlevels(y)))) {
    threads <- min(threads, fit_threads(memory, x, y))
    pair <- grow(replace(settings, "trees", 2L))[c("forest", "in_bag")]
    check_room(settings$trees * as.double(utils::object.size(pair)), "`ntree` or `num.trees` trees")
  }
  grown <- grow(settings)
  if (is.factor(y)) {
    grown$outcomes <- factor_from_codes(grown$outcomes + 1, levels(y))
    colnames(grown$means) <- levels(y)
  }
  grown
}

# The means and the standard errors, over the trees, of the permutation losses.
permutation_summary <- function(grown, trees) {
  mean <- matrix(grown$losses / trees, length(grown$gains))
  list(mean = mean, error = sqrt(pmax(grown$squared_losses / trees - mean^2, 0) / trees))
}

# `model` has the fields that src/rust/src/forest/mod.rs reads, and the `levels` of each column.
# `binding` is given the model and the columns.
run_forest <- function(model, newdata, binding, ...) {
  named <- is.character(names(model$levels))
  if (!named || length(model$levels) != length(model$by_levels) || anyNA(model$by_levels)) {
    abort("The fit is damaged: it does not describe its predictors.")
  }
  columns <- tree_columns(newdata, model$levels, first_code = as.numeric(!model$by_levels))
  model$by_levels <- as.integer(model$by_levels)
  native(binding(model, columns, ...), names(model$levels))
}

prediction_threads <- function(newdata, trees) threads_for(NROW(newdata), 15 * sum(trees))
