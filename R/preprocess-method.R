# The `method` of preProcess(): which steps there are, and the columns that each one takes.

# What print() calls each step.
step_labels <- c(
  BoxCox = "Box-Cox transformation", YeoJohnson = "Yeo-Johnson transformation",
  expoTrans = "exponential transformation", center = "centered", scale = "scaled",
  range = "re-scaling to", knnImpute = "nearest neighbor imputation",
  bagImpute = "bagged tree imputation", medianImpute = "median imputation",
  pca = "principal component signal extraction", ica = "independent component signal extraction",
  spatialSign = "spatial sign transformation", zv = "zv", nzv = "nzv", corr = "corr",
  conditionalX = "conditionalX", ignore = "ignore", remove = "remove"
)

labels_of_steps <- function(object) {
  replace(step_labels, "range", sprintf("re-scaling to [%s]", toString(object$rangeBounds)))
}

imputation_steps <- c("knnImpute", "bagImpute", "medianImpute")

# `method` is a vector of steps, or a list that names the columns of each step.
check_preprocess_method <- function(method) {
  steps <- if (is.list(method)) names(method) else method
  if (!is.character(steps) || (is.list(method) && !all(vapply(method, is.character, NA)))) {
    abort("The pre-processing steps must be names or a named list, not %s.", describe(method))
  }
  known <- names(step_labels)
  found <- known[match(steps, known)]
  if (anyNA(found)) found <- known[match(tolower(steps), tolower(known))]
  if (anyNA(found)) {
    abort(
      "Unknown pre-processing step %s. The steps are %s.",
      quote_names(steps[is.na(found)]), toString(setdiff(known, c("ignore", "remove")))
    )
  }
  if (is.list(method)) {
    method <- lapply(split(unname(method), factor(found, unique(found))), unlist)
    check_step_conflicts(method)
  } else {
    method <- unique.default(found)
    exclusive <- c("range", imputation_steps)
    if (length(method) > 1L && any(method %in% exclusive)) {
      check_step_conflicts(same_columns(method, "every column"))
    }
  }
  if (any(found == "bagImpute")) check_installed("ipred", 'Step "bagImpute"')
  if (any(found == "ica")) check_installed("fastICA", 'Step "ica"')
  method
}

check_step_conflicts <- function(method) {
  ranged <- method[["range"]]
  if (length(ranged) && any(ranged %in% columns_of(method, c("center", "scale", "BoxCox")))) {
    abort('Step "range" cannot be combined with "center", "scale" or "BoxCox".')
  }
  if (anyDuplicated.default(columns_of(method, imputation_steps))) {
    given <- intersect(names(method), imputation_steps)
    abort("Pick a single imputation method for each column, not %s.", quote_names(given))
  }
}

same_columns <- function(steps, columns) `names<-`(rep(list(columns), length(steps)), steps)

columns_of <- function(method, steps) c(method[steps], recursive = TRUE, use.names = FALSE)

# The columns of each step, in the order given, followed by the steps that they imply.
assign_columns <- function(method, names, numeric) {
  if (is.list(method)) {
    absent <- setdiff(unlist(method), c(names, "_PC_", "_IC_"))
    if (length(absent)) abort("`method` names the absent column %s.", quote_names(absent))
    numeric <- numeric & !names %in% method[["ignore"]]
    method <- lapply(method, intersect, names[numeric])
  } else {
    method <- same_columns(method, names[numeric])
  }
  ignored <- c(names[!numeric], method[["ignore"]])
  # caret lists the ignored columns before the implied steps if there are any, and else after them.
  method$ignore <- if (length(ignored)) ignored
  if (!is.null(method[["ica"]]) && any(method[["pca"]] %in% method[["ica"]])) {
    warn('Step "ica" already decorrelates its columns, so "pca" leaves them alone.')
    method$pca <- setdiff(method[["pca"]], method[["ica"]])
  }
  `[<-`(with_implied_scaling(method), "ignore", list(ignored))
}

# Steps that mix columns need them on one scale.
with_implied_scaling <- function(method) {
  mixed <- columns_of(method, c("pca", "ica", "knnImpute", "spatialSign"))
  if (length(mixed)) {
    mixed <- mixed[!mixed %in% method[["range"]]]
    method$center <- unique(c(method[["center"]], mixed))
    method$scale <- unique(c(method[["scale"]], mixed))
  }
  method
}

# A step that mixes columns has nothing to do with just one.
without_lone_columns <- function(method, wildcards) {
  groups <- c(pca = "PCA", ica = "ICA", spatialSign = "Spatial sign")
  for (step in names(groups)[lengths(method[names(groups)]) == 1L]) {
    if (step %in% unlist(wildcards)) next
    warn(
      "%s is a group transformation and only a single predictor is listed. %s",
      groups[[step]], "This method is eliminated."
    )
    method[[step]] <- NULL
  }
  method
}

# The steps that also take the principal and the independent components.
wildcard_steps <- function(method) {
  if (!is.list(method)) {
    return(list(PCA = character(), ICA = character()))
  }
  steps <- function(wildcard) {
    found <- names(Filter(function(x) wildcard %in% x, method))
    if (any(found != "spatialSign")) abort('Only "spatialSign" can take `%s`.', wildcard)
    found
  }
  list(PCA = steps("_PC_"), ICA = steps("_IC_"))
}
