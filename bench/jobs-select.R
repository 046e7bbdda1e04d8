rfe_job <- function(set, label, goal, data, agree = same_numbers) {
  job(
    sprintf("rfe with %s, %s", set, label), c(caret = goal), data,
    function(p, data) {
      control <- p$rfeControl(p[[set]], method = "cv", number = 10)
      p$rfe(data[names(data) != "y"], data$y, c(2, 4, 8, 16), rfeControl = control)$results
    },
    agree
  )
}

# Forests draw from streams of their own.
same_profile <- function(ours, theirs) same_numbers(ours[[2]], theirs[[2]], tolerance = 0.05)

sonar <- function() real_data("Sonar", "mlbench", "Class")
rfe_job("rfFuncs", "Sonar", 20, sonar, same_profile)
rfe_job("rfFuncs", "regression 300 x 20", 20, function() simulated(300, 20), same_profile)
rfe_job("lmFuncs", "1,000 x 30", 10, function() simulated(1000, 30))
rfe_job("lrFuncs", "1,000 x 30", 10, function() simulated(1000, 30, 2))
rfe_job("ldaFuncs", "Sonar", 10, sonar)

job(
  "sbf with lmSBF, 1,000 x 30", c(caret = 10),
  function() simulated(1000, 30),
  function(p, data) p$sbf(y ~ ., data, sbfControl = p$sbfControl(p$lmSBF, "cv"))$results
)
