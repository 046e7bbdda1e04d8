labels_with_errors <- function(n) {
  truth <- sample.int(2L, n, TRUE)
  guess <- function(error) ifelse(runif(n) < error, 3L - truth, truth)
  list(truth = truth, a = guess(0.1), b = guess(0.1001))
}

label_types <- list(
  factors = factor, integers = identity, numbers = as.double, text = function(x) c("no", "yes")[x]
)
Map(names(label_types), label_types, f = function(type, convert) {
  job(
    sprintf("mcnemarTest, 1e7 predictions as %s", type),
    goals = c(mcnemar.test = 10),
    data = function() lapply(labels_with_errors(1e7), convert),
    run = function(p, d) p$mcnemarTest(d$a, d$b, d$truth, method = "corrected")$p.value,
    peers = list(mcnemar.test = function(d) {
      mcnemar.test(table(d$a == d$truth, d$b == d$truth))$p.value
    })
  )
})

job(
  "delongTest, 1e6 rows",
  goals = c(pROC = 5),
  data = function() {
    truth <- rbinom(1e6, 1L, 0.3)
    list(truth = truth, a = truth + rnorm(1e6), b = truth + rnorm(1e6))
  },
  run = function(p, d) p$delongTest(d$a, d$b, d$truth, positive = 1)$p.value,
  peers = list(pROC = function(d) {
    curve <- function(score) pROC::roc(d$truth, score, levels = 0:1, direction = "<")
    pROC::roc.test(curve(d$a), curve(d$b), method = "delong")$p.value
  })
)

# The same work by hand: train() in each outer fold, its predictions, and the final fit.
nested_job <- function(name, rows, ...) {
  inner <- caretrs::trainControl("cv", 10)
  job(
    name,
    goals = c(`train() loop` = 1 / 1.1),
    data = function() {
      data <- simulated(rows, 10, classes = 2L)
      nested <- caretrs::nestedTrain(y ~ ., data, ..., trControl = inner)
      list(table = data, outer = nested$control)
    },
    run = function(p, d) {
      p$nestedTrain(y ~ ., d$table, ..., trControl = inner, outerControl = d$outer)$results$Accuracy
    },
    peers = list(`train() loop` = function(d) {
      fit <- function(rows) caretrs::train(y ~ ., d$table[rows, ], ..., trControl = inner)
      fit(TRUE)
      mean(mapply(d$outer$index, d$outer$seeds[1:5], FUN = function(rows, seed) {
        set.seed(seed)
        mean(predict(fit(rows), d$table[-rows, ]) == d$table$y[-rows])
      }))
    })
  )
}
nested_job("nestedTrain, knn on 150 rows", 150, method = "knn")
nested_job("nestedTrain, knn on 3,000 rows", 3000, method = "knn", tuneLength = 10)

job(
  "resamples, summary and diff of 6 fits",
  goals = c(caret = 1),
  data = function() {
    data <- simulated(100, 6)
    lapply(setNames(nm = paste0("x", 1:6)), function(column) {
      set.seed(1)
      caretrs::train(data[column], data$y, method = "lm")
    })
  },
  run = function(p, fits) {
    scores <- p$resamples(fits)
    list(summary(scores)$statistics, diff(scores)$difs)
  }
)
