# Other packages' functions on our objects, and life beside caret.

two <- two_irises

folded <- function(method, package = "caretrs", control = package) {
  set.seed(1)
  control <- getExportedValue(control, "trainControl")(
    "cv", 3,
    classProbs = TRUE, savePredictions = "final"
  )
  call_export(package, "train", Species ~ ., two, method = method, trControl = control)
}

test_that("broom tidies final models and confusion matrices", {
  skip_if_not_installed("broom")
  line <- fit_once(mpg ~ wt + hp, mtcars, method = "lm")$finalModel
  plain <- lm(mpg ~ wt + hp, mtcars)
  expect_equal(broom::tidy(line), broom::tidy(plain))
  expect_equal(broom::glance(line), broom::glance(plain))
  skip_without_caret()
  tables <- with_both("confusionMatrix", iris$Species, iris$Species[c(11:150, 1:10)])
  expect_equal(broom::tidy(tables$ours$value), broom::tidy(tables$caret$value))
})

test_that("vip reads importance from fits", {
  skip_if_not_installed("vip")
  skip_without_caret()
  for (method in c("glm", "rpart", "rf", "pls")) {
    skip_without_method(method)
    fit <- folded(method)
    importance <- varImp(fit)$importance
    scores <- quietly(vip::vi(fit))
    expect_equal(scores$Importance, importance[scores$Variable, 1L], label = method)
  }
  expect_draws(quietly(vip::vip(fit)))
})

test_that("DALEX explains fits", {
  skip_if_not_installed("DALEX")
  skip_without_caret()
  fits <- lapply(c("caretrs", "caret"), folded, method = "glm")
  explainers <- lapply(fits, DALEX::explain, two[1:4], unclass(two$Species) - 1, verbose = FALSE)
  expect_equal(explainers[[1]]$y_hat, explainers[[2]]$y_hat, tolerance = 1e-6)
  expect_identical(explainers[[1]]$model_info$type, "classification")
  line <- fit_once(mpg ~ wt + hp, mtcars, method = "lm")
  explainer <- DALEX::explain(line, mtcars[c("wt", "hp")], mtcars$mpg, verbose = FALSE)
  expect_equal(DALEX::model_performance(explainer)$measures$rmse, sqrt(mean(residuals(line)^2)))
})

test_that("rpart.plot draws the final tree", {
  skip_if_not_installed("rpart.plot")
  withr::local_pdf(NULL)
  tree <- folded("rpart")$finalModel
  expect_silent(drawn <- rpart.plot::rpart.plot(tree))
  expect_length(drawn$labs, nrow(tree$frame))
})

test_that("pROC reads held-out predictions", {
  skip_if_not_installed("pROC")
  held <- folded("glm")$pred
  curve <- pROC::roc(held$obs, held$virginica, quiet = TRUE)
  expect_equal(as.numeric(pROC::auc(curve)), rocAuc(held$versicolor, held$obs))
})

test_that("caretEnsemble stacks our fits as it does caret's", {
  skip_if_not_installed("caretEnsemble")
  skip_without_caret()
  stacked <- lapply(c("caretrs", "caret"), function(package) {
    fits <- lapply(c(lda = "lda", rpart = "rpart"), folded, package)
    fits <- caretEnsemble::as.caretList(fits)
    set.seed(1)
    stack <- quietly(caretEnsemble::caretStack(fits, method = "glm"))
    list(predict(fits, two), quietly(predict(stack, two)))
  })
  expect_equal(stacked[[1]], stacked[[2]], tolerance = 1e-6)
})

test_that("controls and fits pass between the two packages", {
  skip_without_caret()
  theirs <- folded("lda", "caret")
  ours <- folded("lda", control = "caret")
  expect_equal(ours$results, theirs$results)
  expect_equal(folded("lda", "caret", control = "caretrs")$results, theirs$results)

  expect_equal(caret::predict.train(ours, two, "prob"), predict(theirs, two, "prob"))
  expect_equal(predict.train(theirs, two), predict(ours, two))
  expect_equal(call_export("caret", "varImp", ours)$importance, varImp(theirs)$importance)
  expect_identical(call_export("caret", "predictors", ours), predictors(theirs))
  expect_equal(caret::getTrainPerf(ours), getTrainPerf(theirs))
  expect_equal(caret::extractProb(list(ours)), extractProb(list(theirs)))
  expect_equal(call_export("caret", "confusionMatrix", ours)$table, confusionMatrix(theirs)$table)
  mixed <- list(ours = ours, theirs = theirs)
  expect_equal(call_export("caret", "resamples", mixed)$values, resamples(mixed)$values)
})

test_that("S4 methods for caret's classes take our objects", {
  here <- environment()
  methods::setGeneric("kind_of", function(x) standardGeneric("kind_of"), where = here) |> quietly()
  withr::defer(methods::removeGeneric("kind_of", where = here))
  methods::setMethod("kind_of", "train", function(x) "a fit", where = here)
  expect_identical(kind_of(fit_once(mpg ~ wt, mtcars, method = "lm")), "a fit")
  holder <- methods::setClass("holder", methods::representation(fit = "train"), where = here)
  withr::defer(methods::removeClass("holder", where = here))
  expect_s4_class(holder(fit = fit_once(mpg ~ wt, mtcars, method = "lm")), "holder")
})

test_that("attaching caret before or after overwrites no method", {
  skip_without_caret()
  for (order in list(c("caret", "caretrs"), c("caretrs", "caret"))) {
    session <- in_new_session(attach = order, {
      lapply(list(asNamespace("caretrs"), asNamespace("caret")), function(p) {
        set.seed(1)
        fit <- p$train(Species ~ ., iris, method = "lda", trControl = p$trainControl("cv", 3))
        report <- confusionMatrix(predict(list(fit), iris)[[1L]], iris$Species)
        utils::capture.output(print(fit), print(varImp(fit)$importance), print(report))
      })
    })
    expect_false(any(grepl("overwritten", session$log)))
    expect_identical(session$value[[1]], session$value[[2]])
  }
})
