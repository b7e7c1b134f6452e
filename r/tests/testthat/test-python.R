test_that("the Nile has the numbers of the Python package", {
  code <- c("f = jumpfit.fit(x, y)", python_numbers_of_fit)
  expected <- from_python(code, x = 1871:1970, y = Nile)
  expect_equal(numbers_of_fit(jumpfit(Nile)), expected, tolerance = 1e-12)
})

# With something for each setting to act on: a cycle, an outage, a short run, a ramp and a kink.
eventful <- two_steps(rows = 500) + 0.5 * sin(2 * pi * seq_len(500) / 12)
eventful <- eventful + 3 * pmin(pmax((seq_len(500) - 300) / 12, 0), 1)
eventful <- eventful + 0.1 * pmax(seq_len(500) - 430, 0) + 4 * seq_len(500) %in% c(30, 50:51, 70:79)
eventful[c(5, 150)] <- NA
eventful[250:270] <- eventful[249]

settings <- list(
  "count=1" = list(count = 1),
  "max_count=2" = list(max_count = 2),
  "sensitivity=1e-9, kinks=True" = list(sensitivity = 1e-9, kinks = TRUE),
  "min_size=2.5, direction='up'" = list(min_size = 2.5, direction = "up"),
  "direction='down', noise=0.3" = list(direction = "down", noise = 0.3),
  "min_distance=50, smoothing=30" = list(min_distance = 50, smoothing = 30),
  "min_relative_size=1" = list(min_relative_size = 1),
  "min_duration=20, min_run=2" = list(min_duration = 20, min_run = 2),
  "max_width=20, outliers='keep'" = list(max_width = 20, outliers = "keep"),
  "at=[120.5, 400], search=True" = list(at = c(120.5, 400), search = TRUE),
  "at=[], trend='linear'" = list(at = numeric(), trend = "linear"),
  "period=[12, 50], trend='common-slope'" = list(period = c(12, 50), trend = "common-slope"),
  "period=False, trend='flat'" = list(period = FALSE, trend = "flat"),
  "method='network', float32=True" = list(method = "network", float32 = TRUE),
  "method='signature'" = list(method = "signature"),
  "method='filter', lambda_left=1, lambda_right=5" =
    list(method = "filter", lambda_left = 1, lambda_right = 5),
  "kernel='portable', weights=1 + x % 3" = list(kernel = "portable", weights = 1 + 1:500 %% 3),
  "covariates=np.c_[x % 7, x % 5]" = list(covariates = cbind(1:500 %% 7, 1:500 %% 5))
)

for (keywords in names(settings)) {
  test_that(paste("the numbers are Python's with", keywords), {
    code <- c(sprintf("f = jumpfit.fit(x, y, %s)", keywords), python_numbers_of_fit)
    expected <- from_python(code, x = 1:500, y = eventful)
    f <- do.call(jumpfit, c(list(eventful), settings[[keywords]]))
    expect_equal(numbers_of_fit(f), expected, tolerance = 1e-12)
  })
}

test_that("trends, derivatives, limits and bands are Python's", {
  x <- c(-5, 33.3, 120.5, 600)
  expected <- from_python(y = eventful, x = x, "
f = jumpfit.fit(np.arange(1, 501), y)
answer = [f.trend(x), f(x, 2), f(x, side='left'), f(x), f.band(x, 0.8)]")
  f <- jumpfit(eventful)
  expect_equal(expected, c(
    predict(f, x, type = "trend"), predict(f, x, derivative = 2), predict(f, x, side = "left"),
    predict(f, x, interval = "confidence", level = 0.8)
  ))
})

test_that("dates tell the library the length of a day, as in Python", {
  set.seed(1)
  seconds <- 3600 * seq_len(24 * 20)
  y <- 2 * (seconds %% 86400 < 43200) + rnorm(length(seconds), sd = 0.1)
  expected <- from_python(x = seconds, y = y, "
f = jumpfit.fit(x.astype('M8[s]'), y)
answer = [len(f.jumps), f.fitted]")
  f <- jumpfit(.POSIXct(seconds, "UTC"), y)
  expect_equal(c(nrow(f$jumps), fitted(f)), expected, tolerance = 1e-6)
})

test_that("a joint search has Python's jumps, tables and curves", {
  y <- channels() + outer(seq_len(200) > 150, c(0, 1, 3))
  expected <- from_python(y = y, "
f = jumpfit.fit_joint(np.arange(1, 201), y.reshape(3, -1))
answer = [[[j.index + 1, j.location, j.probability, *j.channel_probabilities, *j.sizes,
            *j.size_errors] for j in f.jumps], f.gap_probability, f.curves[1].fitted,
          f.to_frame().channels_hit, f.to_frame('channels').iloc[:, 3:].to_numpy(float).T]")
  f <- jumpfit(y, joint = TRUE)
  places <- f$jumps[c("index", "location", "probability")]
  jumps <- cbind(places, f$channel_probabilities, f$sizes, f$size_errors)
  tables <- list(as.data.frame(f)$channels_hit, as.data.frame(f, rows = "channels")[-(1:3)])
  numbers <- list(t(jumps), f$gap_probability, fitted(f)[, "b"], tables)
  expect_equal(unlist(numbers, use.names = FALSE), expected, tolerance = 1e-12)
})

test_that("a stream has Python's alarms and state", {
  y <- two_steps()
  expected <- from_python(y = y, "
s = jumpfit.Stream(false_alarms=1e-6, min_size=0.5)
rows = [[a.index + 1, a.location + 1, a.raised + 1, a.size, a.size_error, a.probability]
        for a in s.push(y)]
answer = [np.transpose(rows), [s.rows, s.level, s.level_error, s.noise, s.offset, s.probability]]")
  stream <- jumpfit_stream(false_alarms = 1e-6, min_size = 0.5)
  alarms <- jumpfit_push(stream, y)
  state <- mget(c("rows", "level", "level_error", "noise", "offset", "probability"), stream)
  expect_equal(unlist(c(alarms, state), use.names = FALSE), expected)
})
