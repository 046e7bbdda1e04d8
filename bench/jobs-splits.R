classes <- function() factor(sample(letters[1:5], 1e6, TRUE))
numbers <- function() rnorm(1e6)

job("createResample, 1e6 rows", c(caret = 30), numbers, function(p, y) p$createResample(y, 25))

for (outcome in c("classes", "numbers")) {
  job(
    paste("createDataPartition, 1e6", outcome), c(caret = 10), get(outcome),
    function(p, y) p$createDataPartition(y, p = 0.75)
  )
  job(
    paste("createFolds, 1e6", outcome), c(caret = 8), get(outcome),
    function(p, y) p$createFolds(y)
  )
}

job(
  "createTimeSlices, 100,000 points", c(caret = 5), function() rnorm(1e5),
  function(p, y) p$createTimeSlices(y, initialWindow = 100, horizon = 10),
  agree = identical
)

job("groupKFold, 200,000 rows in 2,000 groups", c(caret = 1), function() sample(2000, 2e5, TRUE),
  function(p, group) p$groupKFold(group, 10)
)

job("createDataPartition, 150 rows", c(caret = 1), function() iris$Species, function(p, y) {
  p$createDataPartition(y, p = 0.75, list = FALSE)
})
