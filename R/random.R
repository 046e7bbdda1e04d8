# R's random stream.

# `.Random.seed`, once R has created or validated it. Drawing no values leaves it where it was.
current_seed <- function() {
  sample.int(1L, 0L)
  globalenv()$.Random.seed
}

restore_seed <- function(seed) {
  workspace <- globalenv()
  workspace$.Random.seed <- seed
}

# Evaluates `expr`, and puts the stream back afterwards.
preserving_seed <- function(expr) {
  before <- current_seed()
  on.exit(restore_seed(before))
  expr
}

# Calls a binding whose first argument is the stream, and advances the stream by its draws.
drawing <- function(binding, ...) {
  seed <- current_seed()
  drawn <- native(binding(seed, ...))
  if (!is.null(drawn$state)) restore_seed(c(seed[1L], drawn$state))
  drawn$value
}
