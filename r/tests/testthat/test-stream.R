test_that("alarms do not depend on how the samples are split, or on saving the stream", {
  y <- two_steps()
  whole <- jumpfit_stream(min_size = 1)
  alarms <- jumpfit_push(whole, y)
  expect_equal(alarms$index, step_rows)
  expect_equal(alarms$location, step_rows + 0.5)

  stream <- jumpfit_stream(min_size = 1)
  early <- lapply(y[1:150], jumpfit_push, stream = stream)
  expect_equal(which(vapply(early, nrow, 0L) > 0), alarms$raised[1])
  stream <- after_saving(stream)
  expect_equal(do.call(rbind, c(early, list(jumpfit_push(stream, y[-(1:150)])))), alarms)
  expect_identical(stream$flat, whole$flat)
  expect_output(print(stream), "Stream of 300 rows")
})

test_that("a push may raise many alarms", {
  set.seed(1)
  y <- 5 * (0:99999 %/% 1000 %% 2) + rnorm(1e5, sd = 0.1)
  expect_equal(jumpfit_push(jumpfit_stream(min_size = 2), y)$index, 1000 * 1:99)
})

test_that("a push is all or nothing", {
  stream <- jumpfit_stream()
  jumpfit_push(stream, two_steps(), 1:300)
  before <- as.list.environment(stream, sorted = TRUE)
  expect_refused(jumpfit_push(stream, c(1, Inf), 301:302), "y of row 302 is inf", "data")
  expect_refused(jumpfit_push(stream, 1:2, c(301, 5)), "x of row 302 goes back", "data")
  expect_refused(jumpfit_push(stream, 1), "earlier samples had one", "data")
  expect_refused(jumpfit_push(stream, 1, Sys.Date()), "x is of class Date", "data")
  expect_refused(jumpfit_push(stream, 1:2, 301), "x has 1 values", "data")
  expect_identical(nrow(jumpfit_push(stream, numeric())), 0L)
  expect_identical(as.list.environment(stream, sorted = TRUE), before)
})

test_that("a period may be a duration, also after a first row without a time", {
  y <- two_steps() + sin(2 * pi * (1:300) / 24)
  times <- as.POSIXct("2024-01-01", "Asia/Tokyo") + 3600 * 1:300
  expected <- jumpfit_push(jumpfit_stream(period = 24, min_size = 1), y)
  stream <- jumpfit_stream(period = "1 day", min_size = 1)
  jumpfit_push(stream, 0, NA)
  alarms <- jumpfit_push(stream, y, times)
  expect_equal(alarms$index, step_rows + 1)
  expect_equal(alarms$size, expected$size, tolerance = 1e-6)
  expect_identical(alarms$location, times[step_rows] + 1800)
  expect_refused(jumpfit_push(jumpfit_stream(period = 24), y, times), "must be a difftime")
})

test_that("bad settings are refused at once", {
  expect_refused(jumpfit_stream(count = 1), "no setting \"count\"")
  expect_refused(jumpfit_stream(false_alarms = 0.5), "false_alarms is 0.5")
  expect_refused(jumpfit_stream(period = "often"), "must be a difftime")
  expect_refused(jumpfit_push(list(), 1), "jumpfit_stream")
})
