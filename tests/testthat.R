library(testthat)
library(caretrs)

test_check("caretrs")
