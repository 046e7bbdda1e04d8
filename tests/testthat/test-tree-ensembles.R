ensembles <- list(
  rf = list(method = "rf", ntree = 150, importance = TRUE),
  ranger = list(method = "ranger", num.trees = 150, importance = "permutation"),
  gbm = list(method = "gbm", verbose = FALSE)
)

test_that("the same seed gives the same results on any number of threads", {
  data <- tree_data()
  for (ensemble in ensembles) {
    for (y in data$y[c("number", "three")]) {
      run <- function(threads) {
        set.seed(1)
        control <- trainControl("boot", 2, threads = threads, classProbs = is.factor(y))
        fit <- do.call(train, c(list(data$x, y, tuneLength = 2, trControl = control), ensemble))
        list(fit$results, fit$finalModel, predict(fit, data$x))
      }
      expect_identical(run(1), run(2))
    }
  }
})

test_that("a fit survives saving, and a damaged one gives an error or a prediction", {
  data <- tree_data(80L)
  damages <- list(
    function(x) NULL, function(x) x[-1L], function(x) "text", function(x) list(), rev,
    function(x) replace(x, 1L, NA), function(x) replace(x, 1L, 2000000000L),
    function(x) replace(x, 1L, -5L), function(x) replace(x, 2L, 1L)
  )
  # Each variant has one damaged element, at any depth.
  variants <- function(x) {
    inner <- function(i) lapply(variants(x[[i]]), function(part) replace(x, i, list(part)))
    positions <- if (is.list(x)) seq_len(if (is.null(names(x))) min(length(x), 8L) else length(x))
    c(lapply(damages, function(damage) damage(x)), unlist(lapply(positions, inner), FALSE))
  }
  fits <- list(
    forest_fit(data$x, data$y$three, 1), forest_fit(data$x, data$y$number, 1),
    ranger_fit(data$x, data$y$two, "extratrees", 40, 1, classProbs = TRUE),
    boosted_fit(data$x, data$y$two, 1, keep.data = FALSE)
  )
  for (fit in fits) {
    expect_identical(predict(unserialize(serialize(fit, NULL)), data$x), predict(fit, data$x))
    parts <- intersect(c("forest", "trees", "c.splits", "var.type", "var.levels"), names(fit))
    messages <- vapply(variants(unclass(fit)[parts])[-seq_along(damages)], function(variant) {
      fit[parts] <- variant
      tryCatch(class(suppressWarnings(predict(fit, data$x)))[1L], error = conditionMessage)
    }, "")
    expect_false(any(grepl("Internal error", messages)))
    expect_gt(sum(grepl("damaged", messages)), 20L)
  }
})

test_that("losses on real data are those of the reference packages", {
  lapply(c("randomForest", "ranger", "gbm", "mlbench", "MASS"), skip_if_not_installed)
  real <- function(name, outcome) {
    utils::data(list = name, package = "mlbench", envir = environment())
    data <- droplevels(na.omit(get(name)))
    list(x = data[names(data) != outcome], y = data[[outcome]])
  }
  sets <- list(
    real("Sonar", "Class"), real("Vehicle", "Class"), real("Soybean", "Class"), real("Ozone", "V4"),
    list(x = MASS::Boston[-14], y = MASS::Boston$medv), list(x = quakes[-4], y = quakes$mag)
  )
  forests <- list(list(method = "rf", ntree = 60), list(method = "ranger", num.trees = 60))
  for (ensemble in c(forests, ensembles["gbm"])) {
    ratios <- vapply(sets, function(data) {
      loss <- function() {
        set.seed(1)
        settings <- list(data$x, data$y, tuneLength = 1, trControl = trainControl("cv", 2))
        results <- suppressWarnings(do.call(train, c(settings, ensemble)))$results
        mean(results[["RMSE"]] %||% (1 - results$Accuracy))
      }
      loss() / on_r_engine(loss())
    }, 0)
    expect_lt(max(ratios), 1.25)
    expect_lt(abs(mean(log(ratios))), 0.06)
  }
})
