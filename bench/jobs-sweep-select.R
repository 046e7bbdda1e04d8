select_case <- function(name, run, tolerance = 1e-6, needs = NULL) {
  if (all(vapply(needs, is_installed, NA))) {
    sweep(name, run, caret = resampling_goals(1), tolerance = tolerance, sizes = c(100, 200, 2000))
  }
}

# `select(p, x, y, functions, ...)` gives the scores. `method` is for the sets that call train().
case_maker <- function(kind, select) {
  function(set, outcome, ..., method = NULL) {
    run <- function(p, d) do.call(select, c(list(p, d$x, d[[outcome]], p[[set]]), method = method))
    select_case(toString(c(kind, set)), run, ...)
  }
}

rfe_case <- case_maker("rfe", function(p, x, y, functions, ...) {
  control <- p$rfeControl(functions, method = "cv", number = 5)
  p$rfe(x, y, c(2, 4), rfeControl = control, ...)$results[[2]]
})
rfe_case("lmFuncs", "amount")
rfe_case("lrFuncs", "y")
rfe_case("ldaFuncs", "y")
rfe_case("rfFuncs", "y", tolerance = 0.1)
# caret bags other samples on two workers than on one.
rfe_case("treebagFuncs", "y", tolerance = 0.1)
rfe_case("nbFuncs", "y", needs = "klaR")
rfe_case("caretFuncs", "y", method = "lda")

sbf_case <- case_maker("sbf", function(p, x, y, functions, ...) {
  p$sbf(x, y, sbfControl = p$sbfControl(functions, method = "cv", number = 5), ...)$results[[1]]
})
sbf_case("lmSBF", "amount")
sbf_case("ldaSBF", "y")
sbf_case("rfSBF", "y", tolerance = 0.1)
sbf_case("treebagSBF", "y", tolerance = 0.1)
sbf_case("nbSBF", "y", needs = "klaR")
sbf_case("caretSBF", "y", method = "lda")

select_case("rfe, formula, predict and print", function(p, d) {
  control <- p$rfeControl(p$lmFuncs, method = "cv", number = 5)
  found <- p$rfe(amount ~ ., cbind(d$x, amount = d$amount), sizes = 2:3, rfeControl = control)
  list(printed(found), predict(found, d$x))
})
sweep("rfeIter", function(p, d) {
  p$rfeIter(d$x, d$amount, d$x, d$amount, c(2, 4), p$rfeControl(p$lmFuncs))$pred$pred
})
sweep(
  "pickSizeBest, pickSizeTolerance and pickVars", function(p, d) {
    size <- p$pickSizeBest(d$made$results, "RMSE", FALSE)
    list(p$pickSizeTolerance(d$made$results, "RMSE", 2, FALSE), p$pickVars(d$made$variables, size))
  },
  prepare = function(p, d) p$rfe(d$x, d$amount, 1:5, rfeControl = p$rfeControl(p$lmFuncs))
)
sweep("filterVarImp, classes", function(p, d) p$filterVarImp(d$x, d$y))
sweep("filterVarImp, numbers", function(p, d) p$filterVarImp(d$x, d$amount))
sweep("anovaScores", function(p, d) p$anovaScores(d$x[[2]], d$y))
# caret's needs the gam package, and tests another hypothesis.
sweep_new("gamScores", function(p, d) p$gamScores(d$x[[2]], d$amount))
