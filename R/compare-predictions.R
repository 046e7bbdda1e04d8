# The input of tests on one set of rows: what fits predict for `newdata`, or held out in resampling.

# `predictions`, with an element per fit, and their `reference`. `type` is "raw" or "prob".
predictions_of_fits <- function(fits, reference, newdata, type) {
  check_fits(fits)
  if (is.null(newdata)) {
    if (!is.null(reference)) abort("With fits, `reference` needs the `newdata` that it belongs to.")
    return(held_out_predictions(fits, type))
  }
  reference <- reference %||% outcome_in(newdata, fits[[1L]])
  predictions <- lapply(fits, predict, newdata = newdata, type = type)
  # rfe() and sbf() return classes and probabilities together.
  classes <- function(x) if (is.data.frame(x)) x[["pred"]] else x
  if (type == "raw") predictions <- lapply(predictions, classes)
  list(predictions = predictions, reference = reference)
}

outcome_in <- function(newdata, fit) {
  terms <- (fit[["fit"]] %||% fit)[["terms"]]
  if (is.null(terms) || !all(all.vars(terms[[2L]]) %in% colnames(newdata))) {
    abort("`reference` must give the true classes of `newdata`.")
  }
  eval(terms[[2L]], as.data.frame(newdata), environment(terms))
}

held_out_predictions <- function(fits, type) {
  tables <- Map(held_out_table, fits, names(fits))
  layout <- function(table) {
    list(table$rowIndex, as.character(table$obs), match(table$Resample, unique(table$Resample)))
  }
  if (length(unique(lapply(tables, layout))) > 1L) {
    abort("The fits were resampled on different folds or data. %s", share_folds_advice)
  }
  reference <- tables[[1L]]$obs
  if (type == "raw") {
    return(list(predictions = lapply(tables, `[[`, "pred"), reference = reference))
  }
  predictions <- lapply(tables, `[[`, ".prob")
  if (!all(lengths(predictions))) {
    abort("The fits saved no probabilities. Set `classProbs = TRUE` in trainControl().")
  }
  list(predictions = predictions, reference = reference)
}

held_out_table <- function(fit, name) {
  table <- fit[["pred"]]
  if (!is.data.frame(table) || is.null(table$rowIndex)) {
    abort(
      "`%s` saved no held-out predictions. Set `savePredictions = \"final\"`, or give `newdata`.",
      name
    )
  }
  if (!is.factor(table$obs)) abort("`%s` is not a classifier. Use compare_models().", name)
  table <- held_out_rows(fit)
  if (anyDuplicated(table$rowIndex)) {
    abort(paste(
      "The resamples of `%s` hold out some rows more than once, and this test needs one",
      "prediction per row. Give `newdata`, or use compare_models()."
    ), name)
  }
  take_rows(table, order(table$rowIndex))
}
