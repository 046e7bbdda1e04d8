labels_with_errors <- function(n) {
  truth <- sample.int(2L, n, TRUE)
  guess <- function(error) ifelse(runif(n) < error, 3L - truth, truth)
  list(truth = truth, a = guess(0.1), b = guess(0.1001))
}

label_types <- list(factors = factor, integers = identity, numbers = as.double)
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
