days <- as.Date("2020-01-01") + 0:299
hours <- as.POSIXct("2024-03-28", "Europe/Berlin") + 3600 * 0:299 # across a change of the clocks

test_that("dates come back as dates, and distances as difftimes", {
  f <- jumpfit(days, two_steps())
  plain <- jumpfit(two_steps())
  expect_identical(f$jumps$location, days[step_rows] + 0.5)
  expect_identical(f$segments$start, days[c(1, step_rows + 1)])
  expect_equal(f$smoothing, as.difftime(plain$smoothing, units = "days"))
  expect_equal(f$segments$slope, plain$segments$slope)
  expect_equal(predict(f, c("2020-01-05", NA)), predict(plain, c(5, NA)))
  expect_output(print(f), "2020-04-29 and 2020-04-30")
})

test_that("times keep their zone, and text and dates are read in it", {
  y <- two_steps()
  f <- jumpfit(hours, y)
  expect_identical(f$jumps$location, hours[step_rows] + 1800)
  expect_identical(jumpfit(as.POSIXlt(hours), y)$jumps, f$jumps)
  expect_identical(predict(f, c("2024-03-28T05:00", "2024-04-01 01:00:00")), fitted(f)[c(6, 97)])
  expect_identical(predict(f, as.Date("2024-03-29")), fitted(f)[25])
  expect_identical(predict(f, .POSIXct(as.double(hours[9]), "Asia/Tokyo")), fitted(f)[9])
  expect_identical(jumpfit(hours, y, at = "2024-04-02 01:00")$jumps$index, 120L)
  expect_output(print(f), "times in Europe/Berlin.*2024-04-02 00:00 and 2024-04-02 01:00")
})

test_that("durations serve as x", {
  f <- jumpfit(as.difftime(1:300, units = "mins"), two_steps(), min_distance = "10 minutes")
  expect_identical(f$jumps$location, as.difftime(step_rows + 0.5, units = "mins"))
  expect_identical(predict(f, as.difftime(1, units = "hours")), fitted(f)[60])
})

test_that("distances are difftimes or text, in any unit", {
  y <- two_steps() + sin(2 * pi * (1:300) / 7)
  weeks <- list("week", "7 days", "168hours", as.difftime(1, units = "weeks"), list("604800 secs"))
  for (week in weeks) {
    expect_equal(jumpfit(days, y, period = week)$cycles$period[1], as.difftime(7, units = "days"))
  }
  periods <- jumpfit(days, y, period = c("1 week", "1 month"))$cycles$period
  expect_equal(as.double(periods[1:2]), c(7, 365.2425 / 12))
})

test_that("what could be misread is refused", {
  y <- two_steps()
  expect_refused(jumpfit(days, y, period = 7), "must be a difftime")
  expect_refused(jumpfit(days, y, max_width = "2 fortnights"), "must be a difftime")
  expect_refused(jumpfit(y, period = "7 days"), "plain numbers")
  expect_refused(jumpfit(y, min_distance = diff(days[1:2])), "plain numbers")
  expect_refused(jumpfit(days, y, at = 120), "series' x is Date", "data")
  expect_refused(jumpfit(days, y, at = "2020-02-30"), "2020-02-30", "data")
  expect_refused(jumpfit(hours, y, at = "2024-04-02 01:00+09:00"), "must hold dates", "data")
  expect_error(jumpfit(days, y, period = "5 years"), "here x counts days", class = "jumpfit_error")
})

test_that("a square wave that follows the calendar is a cycle", {
  set.seed(1)
  y <- 2 * (0:479 %% 24 < 12) + rnorm(480, sd = 0.1)
  expect_gt(nrow(jumpfit(y)$jumps), 30)
  expect_identical(nrow(jumpfit(hours[1] + 3600 * 0:479, y)$jumps), 0L)
  expect_identical(nrow(jumpfit(as.difftime(0:479, units = "hours"), y)$jumps), 0L)
  expect_identical(nrow(jumpfit(ts(y, frequency = 24))$jumps), 0L)
})

test_that("a monthly ts keeps its times, and a position on a month lies exactly there", {
  y <- ts(two_steps(), start = c(1990, 2), frequency = 12)
  f <- jumpfit(y)
  for (values in list(fitted(f), residuals(f), predict(f), f$corrected)) {
    expect_identical(attributes(values)[c("tsp", "class")], attributes(y)[c("tsp", "class")])
  }
  expect_output(print(f), "Jan 2000 and Feb 2000")
  for (error in c(-1e-11, 1e-11)) {
    expect_identical(jumpfit(y, at = 2000 + 1 / 12 + error)$jumps$index, 120L)
  }
})
