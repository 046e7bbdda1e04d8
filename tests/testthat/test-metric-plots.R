for_both_systems <- function(code) {
  code(plot)
  skip_if_not_installed("ggplot2", "3.4")
  code(ggplot2::ggplot)
}

test_that("curves of several models are drawn together", {
  weight <- rocCurve(mtcars$wt, mtcars$am)
  power <- rocCurve(mtcars$hp, mtcars$am)
  expect_match(levels(plot(weight, power)$panel.args.common$groups), "^(weight|power): AUC 0\\.")
  expect_equal(plot(weight, hp = power, main = "Cars")$main, "Cars")
  scores <- data.frame(am = mtcars$am, p = mtcars$wt / 6, q = mtcars$hp / 400, vs = mtcars$vs)
  for_both_systems(function(draw) {
    expect_draws(draw(weight, power))
    expect_draws(draw(weight, plot = "threshold"))
    expect_draws(draw(prCurve(scores[2:3], scores$am)))
    expect_draws(draw(lift(am ~ p + q | vs, scores), values = c(50, 90)))
    expect_draws(draw(lift(am ~ p, scores), plot = "lift"))
    expect_draws(draw(calibration(am ~ p + q, scores)))
  })
})

test_that("a gain chart marks where a share of the events is found", {
  gains <- lift(obs ~ p, data.frame(obs = spelled("abab"), p = c(1, 0.6, 0.4, 0.2)))
  expect_equal(lift_chart(gains, "gain", c(25, 100))$marks$x, c(12.5, 75))
  for (panel in list(panel.lift, panel.lift2)) {
    drawn <- xyplot(CumEventPct ~ CumTestedPct, gains$data, panel = panel, pct = 50, values = 60)
    expect_draws(drawn)
  }
})

test_that("a long curve is thinned without changing its area", {
  set.seed(1)
  truth <- runif(1e5) < 0.5
  curve <- rocCurve(rnorm(1e5) - truth, truth)
  drawn <- curve_chart(curve, "curve")$data
  expect_lt(nrow(drawn), 10000)
  expect_equal(sum(diff(drawn$x) * drawn$y[-1]), attr(curve, "auc"), tolerance = 1e-3)
})

test_that("heat maps show counts or shares, laid out as printed", {
  cm <- confusionMatrix(matrix(c(30, 10, 0, 1200), 2))
  cells <- heat_map(cm, "count", "all")$cells
  expect_equal(cells$label, c("30", "10", "0", "1,200"))
  expect_equal(levels(cells$row), c("B", "A"))
  expect_equal(heat_map(cm, "share", "reference")$cells$value, c(75, 25, 0, 100))
  expect_equal(heat_map(cm, "share", "prediction")$cells$label[1:2], c("100.0%", "0.8%"))
  for_both_systems(function(draw) {
    expect_draws(draw(cm, type = "share"))
    expect_draws(draw(confusionMatrix(diag(26))))
    expect_draws(draw(confusionMatrix(matrix(0, 2, 2))))
    expect_draws(draw(confusionMatrix(saved_fit())))
  })
})
