# The suite that every built-in method for one outcome passes, on each kind of outcome it takes.

# To run it for some methods only, set CARETRS_METHODS=rf,glm in the environment.
test_conformance <- function(methods) {
  chosen <- strsplit(Sys.getenv("CARETRS_METHODS"), ",")[[1L]]
  saved <- new.env()
  for (method in if (length(chosen)) intersect(methods, chosen) else methods) {
    for (task in conformance_tasks(method)) conforms(method, task, saved)
    is_described_as_in_caret(method)
  }
  survive_saving(saved)
}

# Their packages are not always to be had for the newest R, so they have a test file of their own.
java_environment_methods <- c("J48", "nb")

expect_sound_predictions <- function(fit, data) {
  predicted <- all_predictions(fit, data)
  first <- all_predictions(fit, data[1L, ])
  expect_length(predicted$raw, nrow(data))
  expect_length(first$raw, 1L)
  if (is.numeric(data$y)) {
    expect_gt(cor(predicted$raw, data$y), 0.6)
    return(expect_equal(first$raw, predicted$raw[1L], tolerance = 1e-6))
  }
  expect_identical(levels(predicted$raw), levels(data$y))
  expect_identical(colnames(predicted$prob), levels(data$y))
  expect_gt(mean(predicted$raw == data$y, na.rm = TRUE), 0.6)
  expect_equal(rowSums(predicted$prob), rep(1, nrow(data)), tolerance = 1e-6)
  expect_gt(mean(max.col(predicted$prob) == as.integer(predicted$raw), na.rm = TRUE), 0.85)
  expect_equal(first$prob, predicted$prob[1L, , drop = FALSE], tolerance = 1e-6)
}

expect_in_set <- function(values, set) {
  expect_gt(length(values), 0L)
  expect_identical(setdiff(values, set), character())
}

expect_same_fit <- function(fit, data, other, other_data = data) {
  expect_equal(fit$results, other$results, tolerance = 1e-6)
  expect_equal(fit$bestTune, other$bestTune, tolerance = 1e-6)
  expect_equal(all_predictions(fit, data), all_predictions(other, other_data), tolerance = 1e-6)
}

# `saved` is an environment, which collects the fits.
conforms <- function(method, task, saved) {
  data <- conformance_data(task)
  fit_with <- function(...) conformance_fit(method, task, ...)
  delayedAssign("fit", fit_with(y ~ ., data))
  delayedAssign("reference", fit_with(y ~ ., data, engine = "r"))
  check <- function(claim, code) {
    code <- substitute(code)
    eval(bquote(test_that(.(sprintf("%s, %s: %s", method, task, claim)), {
      skip_without_method(method)
      .(code)
    })), parent.frame())
  }

  check("predicts well and in the right shape", {
    expect_s3_class(fit, "caretrs_train")
    expect_false(anyNA(fit$results[[fit$metric]]))
    expect_sound_predictions(fit, data)
    saved[[paste(method, task)]] <- list(fit = fit, data = data, was = all_predictions(fit, data))
  })

  check("ranks the predictors that it uses", {
    importance <- as.matrix(quietly(varImp(fit))$importance)
    expect_in_set(rownames(importance), names(data)[1:4])
    expect_equal(max(importance), 100)
    expect_identical(names(which.max(apply(importance, 1L, max))), "a")
    expect_in_set(predictors(fit), names(data)[1:4])
  })

  check("gives the same fit from x and y, whatever the columns are called", {
    x <- setNames(data[1:4], c("a b", "y", "1st: 5%", "log(d)[1]"))
    odd <- fit_with(x, data$y)
    expect_same_fit(odd, x[4:1], fit, data)
    expect_in_set(gsub("`", "", rownames(quietly(varImp(odd))$importance)), names(x))
    expect_in_set(gsub("`", "", predictors(odd)), names(x))
  })

  check("takes factor and logical columns, and odd labels", {
    mixed <- transform(data, c = cut(c, c(-Inf, -0.4, 0.4, Inf)), d = d > 0)
    labels <- c("1", "caf\u00e9, 5%", "0")
    if (is.factor(mixed$y)) levels(mixed$y) <- labels[seq_len(nlevels(data$y))]
    expect_sound_predictions(fit_with(mixed[1:4], mixed$y), mixed)
  })

  # Three reference packages refuse such rows, and so the resample fails, as it does under caret.
  if (task == "multi-class" && !method %in% c("glmnet", "naive_bayes", "qda")) {
    check("scores a class that the training rows lack", {
      rows <- list(some = which(data$y != "mid")[1:60])
      held <- fit_with(y ~ ., data, control = list(index = rows))$pred
      expect_false("mid" %in% held$pred)
      expect_equal(held$low + held$mid + held$high, rep(1, nrow(held)), tolerance = 1e-6)
      expect_gt(mean(held$high[held$obs == "high"]), mean(held$high[held$obs == "low"]))
    })
  }

  # caret's xgbTree does not run on xgboost 3: test-model-xgbtree.R has another oracle.
  if (method != "xgbTree") check("equals caret through the reference package", {
    skip_without_caret()
    expect_identical(reference$engine, "r")
    theirs <- fit_with(y ~ ., data, package = "caret")
    expect_identical(class(theirs), c("train", "train.formula"))
    expect_same_fit(reference, data, theirs)
  })

  if (!is.null(resolve_model(method)[["native"]])) {
    check("agrees natively with the reference package", {
      expect_identical(fit$engine, "native")
      parameters <- names(fit$bestTune)
      expect_equal(fit$results[parameters], reference$results[parameters], tolerance = 1e-6)
      gaps <- fit$results[[fit$metric]] - reference$results[[fit$metric]]
      expect_lt(max(abs(gaps)), native_tolerance(method, task))
    })
  }
}

is_described_as_in_caret <- function(method) {
  # caret has no multi-label method.
  if (method != "mlknn") test_that(paste(method, "has caret's description and grids"), {
    skip_without_caret()
    skip_without_method(method)
    ours <- resolve_model(method)
    theirs <- caret::getModelInfo(method, regex = FALSE)[[1L]]
    expect_identical(ours$label, theirs$label)
    expect_setequal(ours$type, theirs$type)
    expect_equal(modelLookup(method), caret::modelLookup(method), ignore_attr = TRUE)
    data <- conformance_data(conformance_tasks(method)[1L])
    for (search in c("grid", "random")) {
      grids <- lapply(list(ours, theirs), function(model) {
        set.seed(5)
        list(c(quietly(model$grid(data[1:4], data$y, 3, search))), runif(1))
      })
      expect_equal(grids[[1L]], grids[[2L]], tolerance = 1e-6)
    }
  })
}

survive_saving <- function(saved) {
  test_that("saved fits predict the same in a new session, which never loads caret", {
    skip_if(!length(saved))
    helpers <- normalizePath(test_path(c("helper-oracle.R", "helper-conformance.R")))
    session <- in_new_session(input = list(cases = as.list(saved), helpers = helpers), {
      lapply(input$helpers, source)
      list(
        now = lapply(input$cases, function(case) all_predictions(case$fit, case$data)),
        importance = lapply(input$cases, function(case) varImp(case$fit)$importance),
        caret = isNamespaceLoaded("caret")
      )
    })
    expect_equal(session$value$now, lapply(as.list(saved), `[[`, "was"))
    importance <- eapply(saved, function(case) varImp(case$fit)$importance)
    expect_equal(session$value$importance, importance)
    expect_false(session$value$caret)
  })
}
