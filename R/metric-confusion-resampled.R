#' The confusion matrix of held-out predictions
#'
#' Adds up the confusion matrices of all resamples, for the tuning parameters or the subset size
#' that won. Unlike caret's, it also works after leave-one-out resampling.
#'
#' @param data A classification fit from [train()], [nestedTrain()], [rfe()] or [sbf()].
#' @param norm `"overall"` for percentages of all held-out predictions, `"average"` for the mean
#'   count per resample, or `"none"` for the total counts.
#' @param dnn Names for the rows and the columns of the table.
#' @param x The result.
#' @param digits The number of decimal places to show.
#' @param ... Unused.
#' @return A list with the elements `table`, `norm`, `B` (the number of resamples) and `text`.
#'   `as.table()`, `as.matrix()` and `as.data.frame()` give the table, and
#'   [`plot()`][plot.caretrs_confusionMatrix] draws it.
#' @examples
#' flowers <- droplevels(iris[51:150, ])
#' fit <- train(Species ~ Petal.Width, flowers, method = "glm", trControl = trainControl("cv", 5))
#' confusionMatrix(fit)
#' @export
confusionMatrix.train <- function(data, norm = "overall", dnn = c("Prediction", "Reference"), ...) {
  warn_unused(...)
  classes <- if (identical(data$modelType, "Classification")) as.vector(data$levels)
  new_resampled_confusion(data, classes, norm, dnn, "train")
}

#' @export
confusionMatrix.caretrs_nestedTrain <- function(data, ...) confusionMatrix.train(data, ...)

#' @rdname confusionMatrix.train
#' @export
confusionMatrix.rfe <- function(data, norm = "overall", dnn = c("Prediction", "Reference"), ...) {
  warn_unused(...)
  new_resampled_confusion(data, data$obsLevels, norm, dnn, "rfe")
}

#' @rdname confusionMatrix.train
#' @export
confusionMatrix.sbf <- function(data, norm = "overall", dnn = c("Prediction", "Reference"), ...) {
  warn_unused(...)
  new_resampled_confusion(data, data$obsLevels, norm, dnn, "sbf")
}

new_resampled_confusion <- function(fit, classes, norm, dnn, kind) {
  norm <- check_choice(norm, c("overall", "average", "none"))
  if (!is.character(classes)) abort("A confusion matrix needs a classification model.")
  cells <- resampled_cells(fit, classes)
  pooled <- identical(tolower(fit$control$method), "loocv")
  resamples <- if (pooled) as.integer(sum(cells)) else nrow(cells)
  average <- colSums(cells) / resamples
  counts <- switch(norm,
    # From the averages, so that a share such as 36.45 rounds in print as caret's does.
    overall = average / sum(average) * 100,
    average = average,
    none = colSums(cells)
  )
  structure(
    list(
      table = new_count_table(counts, classes, check_dnn(dnn)), norm = norm, B = resamples,
      text = paste(resampling_text(fit), "Confusion Matrix")
    ),
    class = c("caretrs_resampled_confusion", paste0("confusionMatrix.", kind))
  )
}

# A row of cell counts for each resample that was scored.
resampled_cells <- function(fit, classes) {
  # caret's rfe() keeps the cells beside the scores.
  stored <- fit$resampledCM %||% fit[["resample"]]
  columns <- grep("^\\.?cell[0-9]+$", names(stored))
  if (length(columns)) {
    cells <- as.matrix(winning_rows(stored, winner_of(fit))[columns])
  } else if (is.data.frame(fit$pred)) {
    held_out <- held_out_rows(fit)
    resample <- factor(held_out$Resample %||% integer(nrow(held_out)))
    codes <- function(labels) match(labels, classes)[order(resample)]
    obs <- new_factor(codes(held_out$obs), classes)
    cells <- confusion_cells(codes(held_out$pred), obs, tabulate(resample))
  } else {
    abort(
      "This fit has no held-out predictions to tabulate. %s",
      "Resample with a method other than \"none\" or \"oob\", and save the predictions."
    )
  }
  cells[which(rowSums(cells) > 0), , drop = FALSE]
}

#' @rdname confusionMatrix.train
#' @export
print.caretrs_resampled_confusion <- function(x, digits = 1, ...) {
  cat(x$text, " \n\n(", resampled_entries_text(x), ")\n \n", sep = "")
  print(round(x$table, digits))
  print_labelled(c("Accuracy (average)" = resampled_accuracy_text(x)))
  cat("\n")
  invisible(x)
}

resampled_entries_text <- function(x) {
  switch(x$norm,
    overall = "entries are percentual average cell counts across resamples",
    average = "entries are average cell counts across resamples",
    none = "entries are un-normalized aggregated counts"
  )
}

# In this order of operations, an accuracy such as 0.70125 rounds as caret's does.
resampled_accuracy_text <- function(x) formatC(sum(diag(x$table / sum(x$table))))

#' @export
as.table.caretrs_resampled_confusion <- function(x, ...) x$table

#' @export
as.matrix.caretrs_resampled_confusion <- function(x, ...) as.matrix.caretrs_confusionMatrix(x)

#' @export
as.data.frame.caretrs_resampled_confusion <- function(x, ...) as.data.frame(named_counts(x))
