fit_once <- function(..., method = "lm") eval.parent(substitute(train(..., method = method, trControl = once())))

test_that("formulas mean what they mean to lm()", {
  degree <- 2
  outside <- sqrt(mtcars$disp)
  cars <- transform(mtcars, Interceptions = qsec, cyl = factor(cyl), make = substr(rownames(mtcars), 1, 1) < "M")
  formulas <- list(
    mpg ~ ., mpg ~ . - cyl - qsec, log(mpg) ~ wt * cyl, mpg ~ poly(wt, degree), mpg ~ wt - 1, mpg ~ 1,
    mpg ~ 0 + cyl + wt, cars$mpg ~ scale(wt) + make, mpg ~ wt + offset(hp / 50), mpg ~ (wt + hp)^2,
    mpg ~ Interceptions, mpg ~ wt + wt + I(hp^2) - drat
  )
  for (formula in formulas) {
    fit <- seeded_train(formula, cars, method = "lm", trControl = trainControl("boot", 2)) |> quietly()
    expected <- fitted(lm(formula, cars))
    expect_equal(predict(fit), expected, info = deparse1(formula))
    expect_equal(predict(fit, cars[3:1, ]), expected[3:1], info = deparse1(formula))
  }
  fit <- fit_once(mpg ~ outside, cars)
  expect_equal(predict(fit, data.frame(outside = 9)), predict(lm(mpg ~ outside, cars), list(outside = 9)))
  expect_error(predict(fit, cars), "lacks the column `outside`")
  expect_error(fit_once(mpg ~ wt + offset(hp), cars, method = "knn"), "offset")
  expect_error(fit_once(mpg ~ 1, cars, method = "knn"), "no predictors")
})

test_that("untidy tables give the result of clean ones", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  skip_if_not_installed("Matrix")
  clean <- transform(two_irises[c(1, 2, 5)], size = factor(ifelse(Sepal.Length > 6.2, "big", "small")))
  scores <- function(...) seeded_train(..., method = "glm", trControl = three_folds())$results
  expected <- scores(Species ~ ., clean)
  text <- transform(clean, Species = as.character(Species), size = as.character(size))
  odd <- setNames(clean, c("a b", "50% `x`", "Species", "y"))
  unused <- transform(clean, size = factor(size, c("big", "huge", "small")), flat = "same")
  for (data in list(tibble::as_tibble(text), data.table::as.data.table(text), odd, unused)) {
    expect_equal(scores(Species ~ ., data), expected)
    expect_equal(scores(as.data.frame(data)[-3], data$Species), expected)
  }
  dense <- unname(model.matrix(Species ~ ., clean)[, -1])
  expect_equal(scores(dense, clean["Species"]), expected)
  expect_equal(scores(Matrix::Matrix(dense, sparse = TRUE), clean$Species == "virginica"), expected)
})

test_that("new data are matched by name, type and level", {
  cars <- transform(mtcars[c("mpg", "wt", "cyl", "am")], cyl = factor(cyl), am = am == 1)
  for (fit in list(fit_once(mpg ~ ., cars), fit_once(cars[-1], cars$mpg), fit_once(mpg ~ log(wt) + cyl + am, cars))) {
    expected <- predict(fit, cars)[1:3]
    messy <- with(cars[1:3, ], data.frame(AM = am + 0, extra = 1, Cyl = as.character(cyl), wt))
    expect_equal(predict(fit, messy), expected, ignore_attr = TRUE)
    expect_length(predict(fit, cars[0, ]), 0)
    expect_error(predict(fit, cars[-2]), "lacks the column `wt`")
    expect_error(predict(fit, transform(cars, cyl = 5)), "`cyl` has the new level `5`")
    expect_error(predict(fit, transform(cars, wt = "heavy")), "`wt` held numbers")
    expect_warning(predict(fit, new_data = cars), "new_data")
  }
})

test_that("there is one prediction for each row, complete or not", {
  new <- two_irises[1:4, ]
  new$Sepal.Width[2] <- NA
  fit <- fit_once(Species ~ Sepal.Width, two_irises, method = "glm")
  expect_identical(is.na(predict(fit, new)), c(FALSE, TRUE, FALSE, FALSE))
  expect_identical(is.na(predict(fit, new, type = "prob")$virginica), c(FALSE, TRUE, FALSE, FALSE))
  expect_length(predict(fit, new, na.action = na.omit), 3)
  expect_true(is.na(predict(fit, data.frame(Sepal.Width = NA))))
  imputing <- fit_once(Petal.Width ~ Sepal.Width, rbind(two_irises, new), preProcess = "medianImpute")
  expect_false(anyNA(predict(imputing, new)))
  expect_identical(lengths(predict(list(a = fit, b = imputing), newdata = new)), c(a = 4L, b = 4L))
})

test_that("class labels stay as they are", {
  y <- factor(as.integer(two_irises$Species) - 1)
  fit <- seeded_train(two_irises[1:2], y, method = "glm", trControl = three_folds(classProbs = TRUE))
  prob <- predict(fit, two_irises, type = "prob")
  expect_named(prob, c("0", "1"))
  expect_identical(predict(fit, two_irises, threshold = c(`1` = 0.8)) == "1", prob$`1` >= 0.8)
  levels(y) <- c("weights", "pred")
  expect_error(train(two_irises[1:2], y, method = "glm", trControl = once(classProbs = TRUE)), "Rename")
})

test_that("weights follow their rows through sampling and update()", {
  data <- two_irises[c(rbind(1:50, 51:100)), ]
  weights <- rep(c(5, 1), 50)
  expected <- coef(glm(Species ~ Sepal.Length, binomial, data, weights = weights))
  reverse <- function(x, y) list(x = x[rev(seq_along(y)), , drop = FALSE], y = rev(y))
  for (sampling in list("down", reverse)) {
    fit <- seeded_train(data[1], data$Species, "glm", weights = weights, trControl = three_folds(sampling = sampling))
    expect_equal(coef(fit$finalModel), expected)
  }
  fit <- fit_once(log(mpg) ~ wt, mtcars, weights = cyl)
  expect_equal(
    predict(update(fit, list(intercept = FALSE)), mtcars),
    fitted(lm(log(mpg) ~ wt - 1, mtcars, weights = cyl))
  )
  expect_warning(fit_once(data[1:2], data$Species, method = "lda", weights = weights), "`weights`")
})

test_that("mistakes are named", {
  gappy <- transform(mtcars, qsec = replace(qsec, 2, NA))
  expect_error(fit_once(mpg ~ wt + qsec, gappy), "missing values in `qsec`")
  expect_error(fit_once(mtcars[1:2], 1:30), "32 rows.*30 values")
  expect_error(fit_once(Species ~ ., iris[1:100, ], method = "glm"), "`virginica`")
  expect_error(fit_once(Species ~ ., iris), "is for regression")
  expect_error(fit_once(Species ~ ., iris, method = "glm"), "two classes")
  expect_error(fit_once(mtcars, Sys.Date() + 1:32), "class Date")
  expect_error(fit_once(mpg ~ wt, mtcars, preProcess = "centre"), "centre")
  expect_error(fit_once(mpg ~ wt, mtcars, tuneGrid = data.frame(k = 1)), "`intercept`")
  expect_error(fit_once(mpg ~ wt, mtcars, weights = -cyl), "`weights`")
  expect_error(suppressWarnings(fit_once(mpg ~ log(wt - 2), mtcars)), "log\\(wt - 2\\)")
  expect_error(fit_once(mpg ~ wt + hp, transform(mtcars, hp = hp / am)), "`hp`")
  expect_error(train(structure(list(), class = "recipe"), data = mtcars), "recipes")
  expect_error(trainControl("kfold"), "`method`")
  expect_warning(fit_once(mpg ~ wt, mtcars, trcontrol = three_folds()), "`trcontrol`.*`trControl`")
  expect_warning(fit_once(mpg ~ wt, mtcars, number = 5), "belongs in `trainControl")
})

test_that("failed fits are counted and explained, on both engines", {
  x <- data.frame(wt = mtcars$wt, g = factor(c("lone", rep_len(c("u", "v"), 31))))
  control <- trainControl("cv", index = complements(split(1:32, 1:4), 32))
  expect_warning(fit <- train(x, mtcars$mpg, method = "lm", trControl = control), "1 of 4.*`g`")
  expect_warning(slow <- on_r_engine(train(x, mtcars$mpg, method = "lm", trControl = control)), "1 of 4")
  expect_equal(fit$results, slow$results)
  expect_match(printed(fit), "1 of 4", all = FALSE)

  broken <- guessing_model()
  broken$fit <- function(...) stop("100% broken")
  expect_error(train(mpg ~ wt, mtcars, method = broken), "Every fit failed.*100% broken")
  x$wt[1:10] <- NA
  expect_warning(seeded_train(x[1], mtcars$mpg, method = "lm"), "10 rows got a missing.*`wt`")
})

test_that("an edited built-in list runs as edited", {
  model <- model_lm()
  expect_identical(seeded_train(mpg ~ wt, mtcars, method = model)$engine, "native")
  model$predict <- function(modelFit, newdata, submodels = NULL) newdata[, 1]
  fit <- seeded_train(mpg ~ wt, mtcars, method = model)
  expect_identical(fit$engine, "r")
  expect_gt(fit$results$RMSE, 15)
})

test_that("saved fits are small", {
  bytes <- function(x) length(serialize(x, NULL))
  withr::local_seed(1)
  x <- as.data.frame(matrix(rnorm(5e4), 5000))
  trimmed <- train(x, x$V1 + rnorm(5000), method = "lm", trControl = once(returnData = FALSE, trim = TRUE))
  expect_lt(bytes(trimmed), bytes(x))
  expect_length(predict(trimmed, x), 5000)
  beside <- function(unrelated, power) train(mpg ~ I(wt^power), mtcars, method = "lm", trControl = once())
  environment(beside) <- list2env(list(once = once), parent = topenv())
  expect_lt(bytes(beside(runif(3e5), 2)) - bytes(beside(0, 2)), 1e5)
  singly <- train(x[1:2], x$V3, method = "lm", trControl = trainControl("LOOCV"))
  expect_lt(bytes(singly), 5000 * 1000)
  wide <- as.data.frame(matrix(rnorm(20 * 20000), 20))
  fit <- train(V1 ~ ., wide, method = "knn", trControl = once())
  expect_lt(bytes(fit), 10 * bytes(wide))
})

test_that("new data get the contrasts of training, whatever the option says by then", {
  fit <- withr::with_options(
    list(contrasts = c("contr.sum", "contr.helmert")),
    train(uptake ~ Plant + Type, CO2[1:84, ], method = "knn", trControl = three_folds())
  )
  then <- withr::with_options(list(contrasts = c("contr.sum", "contr.helmert")), predict(fit, CO2))
  expect_identical(predict(fit, CO2), then)
  expect_true(all(c("Plant11", "Type1") %in% fit$finalModel$xNames))
})

test_that("a matrix among the columns of `x` counts as its own columns", {
  flat <- data.frame(cyl = factor(mtcars$cyl), sizewt = mtcars$wt, sizehp = mtcars$hp)
  nested <- flat["cyl"]
  nested$size <- I(as.matrix(mtcars[c("wt", "hp")]))
  for (method in c("lm", "rf")) {
    fits <- lapply(list(flat, nested), function(x) {
      fit <- seeded_train(x, mtcars$mpg, method, tuneLength = 1, trControl = three_folds())
      list(fit$results, predict(fit, x), varImp(fit, useModel = FALSE, nonpara = FALSE))
    })
    expect_equal(fits[[2]], fits[[1]])
  }
})
