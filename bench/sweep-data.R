# The tables that the sweep can run on. Each gives six columns of `numbers`, of which the first is
# positive and skewed, some `factors`, and two outcomes: `is_yes` and an `amount`.

sweep_tables <- list(
  loans = function(table = package_data("lending_club", "modeldata")) {
    list(
      about = "the Lending Club loans in modeldata",
      numbers = table[c(
        "funded_amnt", "revol_util", "all_util", "annual_inc", "total_bal_il", "num_il_tl"
      )],
      factors = table[c("emp_length", "verification_status")],
      is_yes = table$term == "term_60", amount = table$int_rate
    )
  },
  hotels = function(table = package_data("hotel_rates", "modeldata")) {
    list(
      about = "the hotel bookings in modeldata",
      numbers = table[c(
        "historical_adr", "lead_time", "arrival_date_num", "stays_in_week_nights",
        "stays_in_weekend_nights", "total_of_special_requests"
      )],
      factors = table[c("market_segment", "meal", "customer_type")],
      is_yes = table$reserved_room_type != "a", amount = table$avg_price_per_room
    )
  },
  diamonds = function(table = ggplot2::diamonds) {
    # Several of caret's functions take a predictor called `y` for the outcome.
    names(table)[8:10] <- c("length", "width", "height")
    list(
      about = "ggplot2's diamonds",
      numbers = table[c("carat", "depth", "table", "length", "width", "height")],
      factors = table[c("clarity", "color")],
      is_yes = table$cut == "Ideal", amount = log(table$price)
    )
  }
)

# The one that CARETRS_SWEEP names, or the first.
sweep_table_in_use <- function() {
  sweep_tables[[Sys.getenv("CARETRS_SWEEP", names(sweep_tables)[1])]]()
}

# A dummy column that is constant in a resample stops kernlab's scaling, and then its convergence.
without_rare_levels <- function(values) {
  counts <- table(values)
  droplevels(replace(values, counts[values] < 4, names(which.max(counts))))
}

# What the cases work on: so many `rows` of the table, and the predictions of two made-up models.
sweep_sample <- function(rows) {
  whole <- sweep_table_in_use()
  taken <- sample(length(whole$amount), rows)
  x <- as.data.frame(whole$numbers)[taken, ]
  factors <- as.data.frame(lapply(whole$factors[taken, ], without_rare_levels))
  as_class <- function(is_yes) factor(is_yes, c(TRUE, FALSE), c("yes", "no"))
  y <- as_class(whole$is_yes[taken])
  amount <- whole$amount[taken]
  noisy_score <- function() plogis((y == "yes") - 0.5 + rnorm(rows))
  score <- noisy_score()
  rival <- noisy_score()
  guess <- as_class(score >= 0.5)
  list(
    x = x, y = y, amount = amount, estimate = amount + rnorm(rows, sd = sd(amount) / 3),
    tier = cut(amount, quantile(amount, 0:3 / 3), c("low", "middle", "high"), TRUE),
    score = score, rival = rival, guess = guess, rival_guess = as_class(rival >= 0.5),
    group = sample(rows %/% 5, rows, replace = TRUE), category = factors[[1]],
    mixed = cbind(x, factors, outcome = y), table = cbind(x, factors, outcome = y, amount),
    scored = data.frame(obs = y, pred = guess, yes = score, no = 1 - score)
  )
}
