test_that("flat pieces at a given position are the two means", {
  f <- jumpfit(Nile, at = 1898.5, trend = "flat", outliers = "keep")
  means <- c(mean(Nile[1:28]), mean(Nile[29:100]))
  expect_equal(f$segments$level, means, tolerance = 0.01)
  expect_equal(coef(f), c(jump1 = diff(means)), tolerance = 0.02)
  expect_equal(c(predict(f, 1898.5, side = "left"), predict(f, 1898.5)), f$segments$level)
  expect_equal(as.vector(f$corrected), Nile - coef(f) * (1:100 > 28), ignore_attr = TRUE)
  expect_equal(fitted(f) + residuals(f), Nile)
})

test_that("intervals have their level", {
  f <- jumpfit(two_steps())
  ends <- confint(f, "jump2", level = 0.8)
  expect_identical(dimnames(ends), list("jump2", c("10 %", "90 %")))
  expect_equal(pnorm(as.vector(ends), f$jumps$size[2], f$jumps$size_error[2]), c(0.1, 0.9))
  band <- predict(f, c(50, NA), interval = "confidence")
  expect_identical(order(band[1, ]), c(2L, 1L, 3L))
  expect_identical(unname(band[2, ]), rep(NA_real_, 3))
  expect_identical(dim(predict(f, numeric(), interval = "confidence")), c(0L, 3L))
})

test_that("bad arguments of the methods are refused", {
  f <- jumpfit(Nile)
  expect_refused(predict(f, new_data = 1900), "unused argument \"new_data\"")
  expect_refused(predict(f, derivative = 1.5), "0, 1, 2 or 3")
  expect_refused(predict(f, interval = "confidence", derivative = 1), "only the curve")
  expect_refused(predict(f, data.frame(year = 1900)), "no column \"x\"", "data")
  expect_refused(confint(f, level = 95), "between 0 and 1")
  expect_refused(confint(f, "jump9"), "no coefficient")
  expect_refused(as.data.frame(f, "samples"), "rows = \"samples\"")
  f$flat <- f$flat[1:20]
  expect_refused(predict(f), "truncated", "format")
})

test_that("results survive saveRDS", {
  data <- study()
  results <- list(
    jumpfit(Nile), jumpfit(y ~ x + z + group, data), jumpfit(channels()),
    jumpfit(channels(), joint = TRUE)
  )
  for (f in results) {
    saved <- after_saving(f)
    expect_identical(predict(saved, interval = "confidence"), predict(f, interval = "confidence"))
    expect_identical(capture.output(summary(saved)), capture.output(summary(f)))
  }
})

test_that("a search without a fit has the jumps and no curve", {
  found <- jumpfit(two_steps(), fit = FALSE)
  expect_identical(found$jumps$index, step_rows)
  expect_null(found$jumps$size)
  expect_output(print(summary(found)), "120 and 121")
  for (method in c(predict, fitted, residuals, coef, confint)) {
    expect_refused(method(found), "no curve")
  }
  expect_refused(as.data.frame(found, rows = "segments"), "no curve")
})

test_that("a series without a jump has empty tables", {
  f <- jumpfit(two_steps(), count = 0)
  expect_output(print(summary(f)), "No jump in 300 samples.*Segments")
  expect_identical(dim(as.data.frame(f)), c(0L, ncol(jumpfit(Nile)$jumps)))
  expect_length(coef(f), 0)
  expect_identical(dim(confint(f)), c(0L, 2L))
})

test_that("print shows the first jumps, and summary all", {
  f <- jumpfit(two_steps(), at = seq(10.5, 250.5, 10))
  expect_output(print(f), "200 and 201[^\n]*\n  ... and 5 more")
  expect_output(print(summary(f)), "250 and 251")
})

test_that("plots span the samples in their own coordinates, and leave the layout alone", {
  pdf(NULL)
  on.exit(dev.off())
  y <- replace(two_steps(), 60, 1e4)
  days <- as.Date("2020-01-01") + 0:299
  for (f in list(jumpfit(days, y), jumpfit(days, y, fit = FALSE))) {
    plot(f, main = "title")
    expect_equal(par("usr")[1:2], extendrange(as.double(days), f = 0.04))
    expect_true(par("usr")[4] > max(y[-60]) && par("usr")[4] < 10)
  }
  plot(jumpfit(days, y), detrend = TRUE, bins = 30, xlim = c("2020-03-01", "2020-06-01"))
  expect_equal(par("usr")[1:2], extendrange(as.double(days[c(61, 153)]), f = 0.04))
  expect_no_error(plot(jumpfit(rep(1, 20))))
  expect_no_error(plot(jumpfit(y ~ x + z + group, study())))
  before <- par("mfrow", "mar", "cex")
  plot(jumpfit(channels()))
  plot(jumpfit(channels(), joint = TRUE), which = "b")
  expect_identical(par("mfrow", "mar", "cex"), before)
})
