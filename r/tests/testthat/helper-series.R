# A slow wave with a rise of 3 after row 120 and a drop of 2 after row 210, plain to any method.
two_steps <- function(seed = 1, rows = 300) {
  set.seed(seed)
  row <- seq_len(rows)
  sin(row / 80) + 3 * (row > 120) - 2 * (row > 210) + rnorm(rows, sd = 0.1)
}

step_rows <- c(120L, 210L)

# Three channels: the first two jump after row 100, by 2 and by -1.
channels <- function() {
  set.seed(2)
  outer(seq_len(200) > 100, c(a = 2, b = -1, c = 0)) + rnorm(600, sd = 0.1)
}

# A jump of 3 at x = 0.5, a slope of 2 in z, and 1 and -1 more in the groups b and c.
study <- function() {
  set.seed(3)
  data <- data.frame(x = runif(400), z = rnorm(400), group = sample(letters[1:3], 400, TRUE))
  shift <- c(a = 0, b = 1, c = -1)[data$group]
  data$y <- data$x + 3 * (data$x >= 0.5) + 2 * data$z + unname(shift) + rnorm(400, sd = 0.1)
  data
}

expect_refused <- function(code, message, kind = "argument") {
  testthat::expect_error(code, message, class = sprintf("jumpfit_%s_error", kind))
}

after_saving <- function(object) {
  path <- tempfile()
  on.exit(unlink(path))
  saveRDS(object, path)
  readRDS(path)
}
