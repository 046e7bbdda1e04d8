# The error message of each of the quoted `jobs`, or "done", in a fresh R with a cap of 1.5 GB.
outcomes_under_cap <- function(flag, setup, jobs) {
  program <- bquote({
    options(caretrs.threads = 2)
    .(setup)
    vapply(.(jobs), FUN.VALUE = "", function(job) {
      tryCatch(c("done", is.null(eval(job)))[1], error = conditionMessage)
    })
  })
  in_fresh_r(program, sprintf("ulimit %s 1500000;", flag))
}

test_that("a request past the cap of the process is refused, and names the argument", {
  setup <- quote({
    x <- cbind(a = runif(20000), b = runif(20000))
    y <- gl(2, 10000, labels = c("u", "v"))
    many <- data.frame(id = factor(rep(1:2000, 50)))
    forest <- function(...) {
      train(x, y, "rf", ..., tuneGrid = list(mtry = 1), trControl = trainControl("none"))
    }
  })
  jobs <- alist(
    times = createResample(1:1e6, times = 400),
    times = createDataPartition(y, times = 40000),
    k = createFolds(1:1e5, k = 5000, returnTrain = TRUE),
    number = train(x, y, "glm", trControl = trainControl("boot", 20000)),
    proximity = forest(proximity = TRUE),
    ntree = forest(ntree = 8000),
    newdata = predict(dummyVars(~., many), many),
    x = preProcess(matrix(runif(6e6), 1000, dimnames = list(NULL, 1:6000)), "corr"),
    x = train(x, factor(rep(1:2500, 8)), "knn", trControl = trainControl("cv", 2))
  )
  for (flag in c("-v", "-d")) {
    outcomes <- outcomes_under_cap(flag, setup, c(jobs, quote(forest(ntree = 5))))
    for (i in seq_along(jobs)) {
      expect_match(outcomes[[i]], sprintf("`%s`.* more memory than R has left", names(jobs)[i]))
    }
    expect_identical(outcomes[[length(outcomes)]], "done")
  }
})

test_that("no native method ends R when memory is short", {
  for (package in c("glmnet", "kernlab", "naivebayes")) skip_if_not_installed(package)
  setup <- quote({
    table <- function(rows, columns) {
      matrix(runif(rows * columns), rows, dimnames = list(NULL, paste0("x", seq_len(columns))))
    }
    tall <- table(1e5, 30)
    wide <- table(40, 4000)
    fit <- function(x, method) {
      y <- gl(2, 1, nrow(x), labels = c("u", "v"))
      train(x, y, method, tuneLength = 1, trControl = trainControl("cv", 2))
    }
    for (package in c("glmnet", "kernlab", "naivebayes", "MASS", "rpart")) loadNamespace(package)
    # OpenBLAS claims its buffer at its first use, and ends R if it cannot.
    crossprod(tall)
    # Leaves some 70 MB.
    ballast <- list()
    while (has_room(40 * 1024^2)) ballast <- c(ballast, list(raw(2e7)))
  })
  hungry <- c("knn", "rpart", "rf", "ranger", "gbm", "glmnet", "svmRadial")
  jobs <- c(
    lapply(hungry, function(method) call("fit", quote(tall), method)),
    alist(fit(wide, "glm"), fit(wide, "naive_bayes"), fit(tall[1:100, 1:3], "lda"))
  )
  outcomes <- outcomes_under_cap("-v", setup, jobs)
  expect_match(outcomes, "^done$|would need|cannot allocate")
  expect_match(outcomes, "`x`.* would need", all = FALSE)
  expect_identical(outcomes[[length(jobs)]], "done")
})

test_that("work takes fewer threads where there is no room for all", {
  program <- quote(c(
    threads_with_room(400 * 1024^2, "A job", threads = 64L),
    threads_with_room(1000, "A job", threads = 64L)
  ))
  threads <- in_fresh_r(program, "ulimit -v 1500000;")
  expect_true(threads[1] %in% 1:2)
  expect_identical(threads[2], 64L)
})

test_that("a forest past the limit is refused before it is grown", {
  none <- trainControl("none")
  withr::local_options(caretrs.max_bytes = 1e6)
  expect_error(
    train(iris[1:4], iris$Species, "rf", ntree = 1e4, trControl = none),
    "would need .* GB, over the limit"
  )
})

test_that("a thousand train() calls grow neither R's heap nor the process", {
  megabytes <- in_fresh_r(quote({
    two <- droplevels(iris[51:150, ])
    control <- trainControl("cv", 2, classProbs = TRUE)
    extras <- list(
      glm = list(), lda = list(), knn = list(), rpart = list(), rf = list(ntree = 5),
      ranger = list(num.trees = 5), gbm = list(verbose = FALSE), qda = list(preProcess = "pca")
    )
    fit <- function(method, ...) {
      train(two[1:3], two$Species, method, ..., tuneLength = 1, trControl = control)
    }
    used_after <- function(calls) {
      for (method in rep_len(names(extras), calls)) do.call(fit, c(method, extras[[method]]))
      heap <- sum(gc()[, 2])
      status <- grep("VmRSS", readLines("/proc/self/status"), value = TRUE)
      c(heap = heap, resident = as.numeric(gsub("\\D", "", status)) / 1024)
    }
    # R's compiler and extendr's table of handles each take some megabytes once. A leak would show
    # in every stretch.
    used <- vapply(rep(1000, 4), used_after, c(heap = 0, resident = 0))
    apply(used, 1, function(megabytes) min(diff(megabytes)))
  }))
  expect_lt(megabytes[["heap"]], 1)
  expect_lt(megabytes[["resident"]], 5)
})
