# A model frame. Where the variables are simple columns, the slow model.frame() is not needed.

# model.frame() checks the number of rows only of a table that is called `newdata`.
variable_frame <- function(terms, newdata, na.action) {
  variables <- as.list(attr(terms, "variables"))[-1L]
  columns <- if (all(vapply(variables, is.name, NA))) .subset(newdata, as.character(variables))
  if (!identical(na.action, na.pass) || !length(columns) || !are_simple_columns(columns)) {
    return(model.frame(terms, newdata, na.action = na.action))
  }
  attr(terms, "predvars") <- attr(terms, "variables")
  attr(terms, "dataClasses") <- attr(terms, "dataClasses") %||% vapply(columns, .MFclass, "")
  `attr<-`(new_frame(columns, row_names = .row_names_info(newdata, 0L)), "terms", terms)
}

are_simple_columns <- function(columns) {
  is_simple <- function(column) {
    typeof(column) %in% c("double", "integer", "logical", "character") && is.null(dim(column))
  }
  all(vapply(.subset(columns, !bare_numbers(columns)), is_simple, NA))
}
