# Sound calls of every export are recorded from the help pages' examples. Each argument is then
# replaced in turn by values that users pass by mistake.

# The first call that the examples make of each export, and of each generic on each of our classes.
example_calls <- function() {
  calls <- list()
  recording <- function(name) {
    real <- get(name, asNamespace("caretrs"))
    function(...) {
      # Arguments that only make sense among a table's columns cannot be recorded.
      arguments <- tryCatch(list(...), error = function(error) NULL)
      key <- paste(name, if (length(arguments)) class(arguments[[1]])[1])
      wanted <- name %in% exports || startsWith(class(arguments[[1]])[1], "caretrs_")
      if (length(arguments) && wanted && is.null(calls[[key]])) {
        calls[[key]] <<- list(name = name, arguments = arguments)
      }
      if (is.null(arguments)) eval.parent(`[[<-`(sys.call(), 1L, real)) else real(...)
    }
  }
  exports <- Filter(function(name) is.function(get(name)), getNamespaceExports("caretrs"))
  scope <- list2env(sapply(c(exports, "predict", "diff", "update"), recording), parent = globalenv())
  withr::local_pdf(NULL)
  for (page in tools::Rd_db("caretrs")) {
    script <- withr::local_tempfile()
    tools::Rd2ex(page, script)
    if (file.exists(script)) quietly(try(sys.source(script, new.env(parent = scope)), silent = TRUE))
  }
  calls
}

# `x` with `value` in its first cell, or with `everywhere` in all of its first column.
spoil <- function(x, value, everywhere = FALSE) {
  if (is.data.frame(x)) {
    x[[1]] <- spoil(x[[1]], value, everywhere)
  } else if (is.atomic(x) && (is.numeric(x) || identical(value, NA))) {
    x[if (everywhere) seq_len(NROW(x)) else 1] <- value
  }
  x
}

hostile_values <- function(x) {
  foreign <- list(null = NULL, na = NA, text = "50%s", list = list(1, "a"), `function` = sum)
  if (is.atomic(x) && length(x) == 1 || is.null(x)) {
    numbers <- list(zero = 0, negative = -1, fraction = 0.5, huge = 2e9, inf = Inf, two = c(2, 3))
    return(c(foreign, numbers))
  }
  if (!is.atomic(x) && !is.data.frame(x)) {
    return(foreign)
  }
  rows <- function(at) if (length(dim(x)) == 2) x[at, , drop = FALSE] else x[at]
  c(foreign, list(
    empty = rows(0), one = rows(1), constant = rows(rep(1, NROW(x))), gap = spoil(x, NA),
    blank = spoil(x, NA, TRUE), nan = spoil(x, NaN), inf = spoil(x, Inf), huge = spoil(x, 1e308)
  ))
}

# NULL if the call gives a value or one of our own errors, which name their cause.
hostile_fault <- function(name, arguments) {
  setTimeLimit(cpu = 20, transient = TRUE)
  on.exit(setTimeLimit())
  tryCatch(
    {
      quietly(do.call(name, arguments, quote = TRUE, envir = asNamespace("caretrs")))
      NULL
    },
    interrupt = function(condition) "it does not finish",
    error = function(error) {
      text <- conditionMessage(error)
      ours <- inherits(error, "caretrs_error") && !grepl("Internal error|is malformed", text)
      if (!ours && !grepl("no applicable method|argument .* is missing", text)) text
    }
  )
}

# What goes wrong when each argument of `call`, given or left at its default, is hostile.
hostile_faults <- function(call) {
  given <- call$arguments
  fun <- get(call$name, asNamespace("caretrs"))
  matched <- names(match.call(fun, as.call(c(as.name(call$name), given))))
  defaults <- Filter(function(value) is.atomic(value) && length(value) <= 1, formals(fun))
  arguments <- c(given, defaults[setdiff(names(defaults), matched)])
  # Another class of first argument takes one of R's own generics out of our hands.
  ours <- environmentName(environment(fun)) == "caretrs"
  faults <- character()
  for (i in setdiff(seq_along(arguments), if (!ours) 1)) {
    values <- hostile_values(arguments[[i]])
    for (kind in names(values)) {
      tried <- replace(arguments, i, values[kind])[union(seq_along(given), i)]
      label <- sprintf("%s(%d %s = <%s>): ", call$name, i, toString(names(arguments)[i]), kind)
      fault <- hostile_fault(call$name, tried)
      faults <- c(faults, sprintf("%s%s", label, fault))
    }
  }
  faults
}

# A function that no example calls borrows the call of one that takes the same arguments.
borrowed_calls <- function(calls) {
  leading <- function(name) utils::head(names(formals(get(name))), 2)
  called <- vapply(calls, `[[`, "", "name")
  exports <- Filter(function(name) is.function(get(name)), getNamespaceExports("caretrs"))
  # Only lattice calls panel functions.
  exports <- exports[!startsWith(exports, "panel.")]
  borrowed <- sapply(setdiff(exports, called), simplify = FALSE, function(name) {
    twin <- Find(function(call) identical(leading(call$name), leading(name)), calls)
    if (!is.null(twin)) list(name = name, arguments = utils::head(twin$arguments, 2))
  })
  Filter(length, borrowed)
}

# train() of each method with a native engine, and predict() from the result.
native_method_calls <- function() {
  data <- list(Classification = two_irises[c(1:3, 5)], Regression = two_irises[1:4])
  calls <- list()
  for (method in builtin_methods) {
    model <- builtin_model(method)
    usable <- !is.null(model$native) && all(vapply(model$library, requireNamespace, NA, quietly = TRUE))
    for (type in intersect(names(data), if (usable) model$type)) {
      x <- data[[type]][1:3]
      settings <- list(method = method, trControl = trainControl("cv", 2))
      fit <- quietly(do.call(train, c(list(x, data[[type]][[4]], tuneLength = 1), settings)))
      trainer <- list(x, data[[type]][[4]], tuneGrid = fit$bestTune)
      calls[[paste("train", method, type)]] <- list(name = "train", arguments = c(trainer, settings))
      calls[[paste("predict", method, type)]] <- list(name = "predict", arguments = list(fit, x))
    }
  }
  calls
}
