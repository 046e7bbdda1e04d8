# What the built-in model lists share. CONTRIBUTING.md describes their fields.

# `parameters` maps names to labels, as c(k = "#Neighbors"); `classes` covers the non-numeric ones.
# The other fields are those of caret's custom models.
new_model <- function(label, library, type, fit, predict, parameters = c(parameter = "parameter"),
                      classes = c(parameter = "character"), grid = no_grid, sort = identity, ...) {
  class <- unname(classes[names(parameters)])
  parameters <- new_frame(list(
    parameter = names(parameters),
    class = replace(class, is.na(class), "numeric"),
    label = unname(parameters)
  ))
  list(
    label = label, library = library, type = type, parameters = parameters, grid = grid,
    fit = fit, predict = predict, sort = sort, ...
  )
}

no_grid <- function(x, y, len = NULL, search = "grid") data.frame(parameter = "none")

# The data for a fit of `.outcome ~ .`.
outcome_frame <- function(x, y) {
  if (!is.data.frame(x)) x <- matrix_frame(x)
  x$.outcome <- y
  x
}

# A formula that does not carry the fitting function's variables into the saved model.
outcome_formula <- function(text = ".outcome ~ .") eval(str2lang(text), baseenv())
