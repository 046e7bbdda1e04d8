# Usage, from the project's root: Rscript bench/accuracy-trees.R [PATTERN] [SEEDS]
# Compares the native forests and boosting with their reference packages on real data. Both are
# fitted from several seeds on the same training rows and scored on the same held-out rows. A loss
# passes if the native mean is no worse than the reference's mean plus twice its standard deviation
# over seeds, or plus the effect of one held-out row where that is more.
source("bench/harness.R")
suppressPackageStartupMessages(library(caretrs))

arguments <- commandArgs(TRUE)
pattern <- c(arguments, "")[1]
seeds <- seq_len(as.integer(c(arguments[-1], 10)[1]))

data_set <- function(name, package, outcome, drop = NULL, rows = 3000L) {
  data <- droplevels(na.omit(package_data(name, package)))
  set.seed(1)
  data <- data[utils::head(sample(nrow(data)), rows), ]
  list(
    x = data[setdiff(names(data), c(outcome, drop))],
    y = if (is.factor(data[[outcome]])) factor(make.names(data[[outcome]])) else data[[outcome]]
  )
}

data_sets <- list(
  spam = data_set("spam", "kernlab", "type"),
  letters = data_set("LetterRecognition", "mlbench", "lettr"),
  vehicles = data_set("Vehicle", "mlbench", "Class"),
  sonar = data_set("Sonar", "mlbench", "Class"),
  soybean = data_set("Soybean", "mlbench", "Class"),
  boston = data_set("Boston", "MASS", "medv"),
  ozone = data_set("Ozone", "mlbench", "V4"),
  quakes = data_set("quakes", "datasets", "mag")
)

ranger_setting <- function(rule) {
  function(data) {
    rule <- rule[[1L + is.factor(data$y)]]
    size <- if (is.factor(data$y)) 1 else 5
    grid <- data.frame(mtry = floor(sqrt(ncol(data$x))), splitrule = rule, min.node.size = size)
    list(method = "ranger", tuneGrid = grid, num.trees = 200)
  }
}

settings <- list(
  rf = function(data) list(method = "rf", tuneLength = 1, ntree = 200),
  bagging = function(data) {
    list(method = "rf", tuneGrid = data.frame(mtry = ncol(data$x)), ntree = 100)
  },
  ranger = ranger_setting(c("variance", "gini")),
  extratrees = ranger_setting(c("extratrees", "extratrees")),
  gbm = function(data) {
    grid <- data.frame(n.trees = 100, interaction.depth = 3, shrinkage = 0.1, n.minobsinnode = 10)
    list(method = "gbm", tuneGrid = grid, verbose = FALSE)
  }
)

# Every second row is held out.
losses <- function(seed, data, setting, engine) {
  options(caretrs.engine = engine)
  test <- seq(1L, length(data$y), by = 2L)
  control <- trainControl("none", classProbs = is.factor(data$y))
  set.seed(seed)
  fit <- suppressWarnings(
    do.call(train, c(list(data$x[-test, ], data$y[-test], trControl = control), setting(data)))
  )
  predicted <- predict(fit, data$x[test, ])
  if (!is.factor(data$y)) {
    return(c(RMSE = RMSE(predicted, data$y[test])))
  }
  truth <- as.matrix(predict(fit, data$x[test, ], "prob"))[cbind(seq_along(test), data$y[test])]
  c(error = mean(predicted != data$y[test]), `log-loss` = -mean(log(pmax(truth, 0.001))))
}

for (name in names(data_sets)) {
  for (method in names(settings)[grepl(pattern, paste(name, names(settings)))]) {
    data <- data_sets[[name]]
    runs <- lapply(list(NULL, "r"), function(engine) {
      do.call(rbind, lapply(seeds, losses, data, settings[[method]], engine))
    })
    means <- lapply(runs, colMeans)
    spread <- apply(runs[[2L]], 2L, sd)
    allowed <- pmax(2 * spread, (names(spread) == "error") * 2 / length(data$y))
    cat(sprintf(
      "%-9s %-10s %-8s native %8.4f  reference %8.4f  sd %.4f  %s\n", name, method, names(spread),
      means[[1L]], means[[2L]], spread, ifelse(means[[1L]] <= means[[2L]] + allowed, "ok", "WORSE")
    ), sep = "")
  }
}
