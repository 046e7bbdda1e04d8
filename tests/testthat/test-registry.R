mean_model <- function() {
  new_model(
    "Mean", NULL, "Regression",
    fit = function(x, y, ...) list(mean = mean(y)),
    predict = function(modelFit, newdata, submodels = NULL) rep(modelFit$mean, nrow(newdata))
  )
}

test_that("a built-in method is found in any letter case", {
  expect_identical(method_name("XGBTREE"), "xgbTree")
  expect_identical(method_name(mean_model()), "custom")
  expect_identical(resolve_model("Pls")$label, "Partial Least Squares")
  expect_identical(fit_once(mpg ~ wt, mtcars, method = "LM")$method, "lm")
})

test_that("an unknown method gets its near matches", {
  expect_error(resolve_model("glmnt"), "`glmnt`.*Did you mean `glmnet`")
  expect_error(resolve_model("100%"), "`100%` is not in the library")
  for (bad in list(NULL, NA_character_, 1, c("lm", "glm"), lm)) {
    expect_error(resolve_model(bad), "`method` must be the name of a model")
  }
})

test_that("without caret, the error says how to get its methods", {
  skip_if_not_installed("testthat", "3.2.0")
  local_mocked_bindings(caret_models = list)
  expect_error(resolve_model("cubist"), "install.packages(\"caret\")", fixed = TRUE)
  expect_named(getModelInfo("^p"), c("pcr", "pls"))
})

test_that("a custom list is checked field by field", {
  model <- mean_model()
  expect_identical(resolve_model(model), model)
  for (field in c("type", "parameters", "grid", "fit", "predict")) {
    expect_error(resolve_model(model[names(model) != field]), sprintf("lacks.*`%s`", field))
    expect_error(resolve_model(replace(model, field, "x")), paste0("method$", field), fixed = TRUE)
  }
  expect_error(resolve_model(c(model, loop = 1)), "`method$loop` must be a function", fixed = TRUE)
  fit <- fit_once(mpg ~ wt, mtcars, method = model)
  expect_equal(predict(fit, mtcars[1, ]), mean(mtcars$mpg), ignore_attr = TRUE)
})

test_that("caret's other methods give caret's numbers without caret being attached", {
  skip_without_caret()
  for (package in c("nnet", "fastICA", "Cubist")) skip_if_not_installed(package)
  run <- function(p) {
    extras <- list(
      pcaNNet = list(linout = TRUE, trace = FALSE), icr = list(),
      # With neighbours, Cubist's own predictions differ from run to run.
      cubist = list(tuneGrid = data.frame(committees = 1:2, neighbors = 0))
    )
    Map(method = names(extras), extra = extras, function(method, extra) {
      set.seed(1)
      control <- p$trainControl("cv", 2)
      arguments <- list(mpg ~ ., mtcars[1:5], method = method, tuneLength = 1, trControl = control)
      fit <- do.call(p$train, c(arguments, extra))
      list(fit$results, c(predict(fit, mtcars)), p$varImp(fit)$importance, p$predictors(fit))
    })
  }
  environment(run) <- globalenv()
  ours <- in_new_session(input(asNamespace("caretrs")), input = run)$value
  expect_equal(ours, quietly(run(asNamespace("caret"))), tolerance = 1e-6)
})

test_that("getModelInfo() searches by pattern or by whole name", {
  expect_named(getModelInfo("nnet"), "nnet")
  expect_named(getModelInfo("rpart"), c("rpart", "rpart2"))
  expect_named(getModelInfo("rpart", regex = FALSE), "rpart")
  expect_error(getModelInfo("no such model"), "`no such model`")
  expect_error(getModelInfo(1), "`model` must be one string")
  skip_without_caret()
  expect_named(getModelInfo("svm"), names(caret::getModelInfo("svm")))
  expect_named(getModelInfo(), c(names(caret::getModelInfo()), "mlknn"))
  expect_named(getModelInfo("^CUBIST", ignore.case = TRUE), "cubist")
})

test_that("modelLookup() gives caret's table", {
  expect_identical(modelLookup("nnet")$parameter, c("size", "decay"))
  expect_false(modelLookup("pcr")$probModel)
  expect_error(modelLookup("nnett"), "Did you mean `nnet`")
  skip_without_caret()
  expect_equal(modelLookup("cubist"), caret::modelLookup("cubist"))
  ours <- modelLookup()
  expect_equal(ours[ours$model != "mlknn", ], caret::modelLookup(), ignore_attr = TRUE)
})
