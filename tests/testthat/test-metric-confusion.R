test_that("fields and printed text are caret's, in every mode", {
  set.seed(1)
  for (trial in 1:36) {
    classes <- sample(c(2, 2, 3, 6), 1)
    rows <- scored_rows(sample(c(12, 32, 64, 200, 5000), 1), classes)
    arguments <- list(
      rows$pred, rows$obs,
      positive = if (trial %% 2) "b",
      mode = c("sens_spec", "prec_recall", "everything")[trial %% 3 + 1],
      prevalence = if (trial %% 5 == 0) {
        if (classes == 2) 0.1 else setNames(proportions(runif(classes)), letters[classes:1])
      }
    )
    ours <- do.call(confusionMatrix, arguments)
    theirs <- do.call(from_caret, c("confusionMatrix", arguments))
    expect_identical(class(theirs), "confusionMatrix")
    expect_equal(ours[names(ours)], unclass(theirs), tolerance = 1e-12)
    expect_identical(printed(ours), printed(theirs))
    expect_identical(printed(ours, digits = 2), printed(theirs, digits = 2))
    for (what in c("xtabs", "overall", "classes")) {
      expect_equal(as.matrix(ours, what), as.matrix(theirs, what))
    }
  }
})

test_that("tables print as caret's, however lopsided", {
  tables <- list(c(3000, 100, 2, 4000), c(9, 0, 0, 7), c(5, 0, 3, 0), c(3.5, 1, 2, 4), diag(3) * 50)
  for (counts in tables) {
    counts <- matrix(counts, sqrt(length(counts)))
    ours <- confusionMatrix(counts)
    theirs <- from_caret("confusionMatrix", counts)
    expect_identical(printed(ours), printed(theirs))
    expect_identical(printed(ours, printStats = FALSE), printed(theirs, printStats = FALSE))
    expect_identical(as.table(ours), as.table(theirs))
  }
})

test_that("the worked examples are reproduced", {
  for (case in comparison_cases("worked-examples", "confusion")) {
    cm <- confusionMatrix(case$input$table)
    expect_digits(c(cm$overall, cm$byClass)[names(case$expected)], unlist(case$expected))
  }
})

test_that("labels of any type give the table that factors give", {
  pred <- c("x", "x", "y", "y", "y")
  obs <- c("x", "y", "y", "y", "x")
  clean <- confusionMatrix(factor(pred), factor(obs))
  expect_identical(confusionMatrix(pred, obs), clean)
  expect_identical(confusionMatrix(toupper(pred), factor(obs)), clean)
  expect_identical(confusionMatrix(cbind(pred), data.frame(obs)), clean)
  expect_identical(confusionMatrix(pred == "y", obs == "y")$byClass, clean$byClass)
  expect_identical(confusionMatrix(pred == "y", +(obs == "y"), positive = 0)$byClass, clean$byClass)
  numbered <- confusionMatrix(c(10, 9, 1e5), c(2, 9, 10))
  expect_identical(rownames(numbered$table), c("2", "9", "10", "100000"))
  expect_warning(turned <- confusionMatrix(factor(pred, c("y", "x")), factor(obs)), "same order")
  expect_identical(turned, clean)
})

test_that("a table may lack a row or a column, or have them in another order", {
  pred <- spelled("bbbb")
  obs <- spelled("abbb")
  expect_equal(confusionMatrix(table(paste(pred), obs))$byClass, confusionMatrix(pred, obs)$byClass)
  expect_equal(confusionMatrix(table(obs, paste(pred)))$byClass, confusionMatrix(obs, pred)$byClass)
  expect_equal(confusionMatrix(table(pred, obs)[2:1, ]), confusionMatrix(table(pred, obs)))
})

test_that("lost rows and stray classes are reported", {
  expect_warning(cm <- confusionMatrix(spelled("??aabb"), spelled("ababbb")), "2 of 6 rows")
  expect_equal(cm$overall[["Accuracy"]], 0.75)
  expect_warning(cm <- confusionMatrix(factor(c("a", "b", "odd")), spelled("abb")), "`odd`")
  expect_equal(cm$overall[["Accuracy"]], 2 / 3)
  expect_warning(confusionMatrix(diag(2), postive = "B"), "postive")
})

test_that("statistics are given wherever they are defined", {
  expect_equal(confusionMatrix(spelled("aab"), spelled("aaa"))$byClass[["Pos Pred Value"]], 1)
  expect_equal(confusionMatrix(spelled("abb"), spelled("bbb"))$byClass[["Neg Pred Value"]], 1)
  expect_equal(confusionMatrix(spelled("bb"), spelled("ab"))$byClass[["F1"]], 0)
  expect_true(all(is.na(confusionMatrix(spelled(""), spelled(""))$overall)))
})

test_that("huge counts need no memory and do not overflow", {
  cm <- confusionMatrix(matrix(c(2000000000L, 5000L, 5000L, 2000000000L), 2))
  expect_equal(cm$overall[["AccuracyLower"]], qbeta(0.025, 4e9, 10001))
  expect_equal(sum((cm + cm)$table), 8000020000)
})

test_that("bad input is named", {
  expect_error(confusionMatrix(c(0.2, 0.7), 0:1), "`data`.*fractional")
  expect_error(confusionMatrix(1:2, 1:3), "same length")
  expect_error(confusionMatrix(0:1, c("no", "yes")), "share none")
  expect_error(confusionMatrix(table(0:1, c("no", "yes"))), "share none")
  expect_error(confusionMatrix("a", "a"), "two class levels")
  expect_error(confusionMatrix(character(), character()), "two class levels")
  expect_error(confusionMatrix(1:2), "`reference` is missing")
  expect_error(confusionMatrix(list(1, 2), 1:2), "`data` must be a vector")
  expect_error(confusionMatrix(1:2, 1:2, positive = "Yes"), "`positive`.*`Yes`")
  expect_error(confusionMatrix(1:2, 1:2, mode = "all"), "`mode`")
  expect_error(confusionMatrix(1:2, 1:2, prevalence = 5), "`prevalence`")
  expect_error(confusionMatrix(1:3, 1:3, prevalence = 0.5), "named after each class")
  expect_error(confusionMatrix(matrix(1:6, 2)), "square")
  expect_error(confusionMatrix(diag(c(1, -1))), "not negative")
  expect_error(confusionMatrix(diag(c(1, Inf))), "finite")
  expect_error(confusionMatrix(Titanic), "two-way")
  expect_error(confusionMatrix(1:1e5, 1:1e5), "100000 classes")
})

test_that("the sum over chunks is the matrix of the whole", {
  set.seed(2)
  rows <- scored_rows(90, 3)
  chunks <- lapply(split(rows, gl(3, 30)), function(part) confusionMatrix(part$pred, part$obs))
  expect_identical(Reduce(`+`, chunks, NULL), confusionMatrix(rows$pred, rows$obs))
  expect_identical(
    confusionMatrix(c("a", "b"), c("a", "b")) + confusionMatrix(c("c", "b"), c("b", "c")),
    confusionMatrix(c("a", "b", "c", "b"), c("a", "b", "b", "c"))
  )
  rare <- confusionMatrix(diag(2) + 1, positive = "B", prevalence = 0.1)
  expect_equal((rare + rare)$byClass[1:8], rare$byClass[1:8])
  expect_error(rare + confusionMatrix(diag(2), prevalence = 0.1), "different positive")
  expect_error(rare + confusionMatrix(diag(2), positive = "B"), "prevalence")
  expect_error(rare + 1, "Only another")
})

test_that("the numbers come out as data frames", {
  cm <- confusionMatrix(spelled("aabba"), spelled("ababa"))
  expect_equal(as.data.frame(cm), as.data.frame(cm$table))
  expect_equal(unlist(as.data.frame(cm, what = "overall")), cm$overall)
  expect_equal(unlist(as.data.frame(cm, what = "classes")[-1]), cm$byClass)
  skip_if_not_installed("broom")
  theirs <- from_caret("confusionMatrix", spelled("aabba"), spelled("ababa"))
  expect_equal(broom::tidy(cm), broom::tidy(theirs))
})

test_that("the matrix of a fit is caret's, for our fits and for caret's", {
  caret_train <- function(...) from_caret("train", ...)
  for (method in c("cv", "boot632", "LGOCV")) {
    ours <- saved_fit(trainControl(method, 3))
    theirs <- saved_fit(from_caret("trainControl", method, 3), fitter = caret_train)
    for (norm in c("overall", "average", "none")) {
      expected <- from_caret("confusionMatrix", theirs, norm)
      expect_equal(unclass(confusionMatrix(theirs, norm)), unclass(expected))
      expect_identical(printed(confusionMatrix(ours, norm)), printed(expected))
    }
  }
})

test_that("a leave-one-out fit tabulates its held-out predictions", {
  fit <- saved_fit(trainControl("LOOCV"))
  held_out <- fit$pred[fit$pred$k == fit$bestTune$k, ]
  cm <- confusionMatrix(fit, "none")
  expect_equal(c(cm$table), c(table(held_out$pred, held_out$obs)))
  expect_identical(cm$B, 100L)
  fit$resampledCM <- NULL
  expect_equal(confusionMatrix(fit, "none"), cm)
})

test_that("feature selections tabulate the chosen subset", {
  set.seed(1)
  control <- rfeControl(ldaFuncs, method = "cv", number = 3, saveDetails = TRUE)
  fit <- rfe(two_irises[1:3], two_irises$Species, sizes = 1:2, rfeControl = control)
  chosen <- fit$pred[fit$pred$Variables == fit$optsize, ]
  expect_equal(c(confusionMatrix(fit, "none")$table), c(table(chosen$pred, chosen$obs)))
})

test_that("fits without held-out classes are refused", {
  expect_error(confusionMatrix(saved_fit(once(), k = 3)), "no held-out predictions")
  expect_error(confusionMatrix(cars_fit(mpg ~ wt)), "classification")
})

test_that("resampled shares are caret's to the last bit, on which their print can turn", {
  skip_if_not_installed("MASS")
  for (number in 3:9) {
    fit <- seeded_train(iris[1:2], iris$Species, "lda", trControl = trainControl("boot", number))
    theirs <- from_caret("confusionMatrix", structure(fit, class = "train"))
    expect_identical(c(confusionMatrix(fit)$table), c(theirs$table))
  }
})

test_that("an average accuracy that ends in a five rounds as caret's does", {
  skip_without_caret()
  ours <- confusionMatrix(train(Species ~ ., two_irises, method = "lda", trControl = three_folds()))
  for (right in 500:540) {
    counts <- c(88, 134, 578 - right, right) / 3
    ours$table[] <- counts / sum(counts) * 100
    theirs <- structure(unclass(ours), class = "confusionMatrix.train")
    expect_identical(printed(ours), in_caret(printed(theirs)))
  }
})
