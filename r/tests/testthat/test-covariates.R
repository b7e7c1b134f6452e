test_that("further terms have the effects of least squares", {
  data <- study()
  f <- jumpfit(y ~ x + z + group, data, at = 0.5, trend = "common-slope", outliers = "keep")
  reference <- lm(y ~ x + I(x >= 0.5) + z + group, data)
  expect_named(coef(f), c("jump1", "z", "groupb", "groupc"))
  expect_equal(unname(coef(f)), unname(coef(reference)[-(1:2)]), tolerance = 0.01)
  expect_equal(unname(confint(f)), unname(confint(reference)[-(1:2), ]), tolerance = 0.01)
  expect_equal(fitted(f), unname(fitted(reference)), tolerance = 0.01)
  new <- data.frame(x = c(0.2, 0.8), z = c(-1, 4), group = "c")
  expect_equal(predict(f, new), unname(predict(reference, new)), tolerance = 0.01)
})

test_that("a table of covariates is the same as terms", {
  data <- study()
  f <- jumpfit(y ~ x + z + group, data)
  g <- jumpfit(data$x, data$y, covariates = data[c("z", "group")])
  expect_identical(g$effects, f$effects)
  expect_identical(jumpfit(y ~ x + z + group - 1, data)$effects, f$effects)
  expect_equal(predict(g, data[1:3, ]), fitted(f)[1:3])
  expect_identical(jumpfit(data$x, data$y, covariates = data$z)$effects$name, "covariate1")
  expect_identical(jumpfit(data$x, data$y, covariates = list("a b" = data$z))$effects$name, "a b")
})

test_that("new data go through the formula's transformations, and positions hold at the means", {
  data <- study()
  f <- jumpfit(y ~ exp(x) + poly(z, 2), data)
  expect_equal(predict(f, data[5:7, ]), fitted(f)[5:7])
  f <- jumpfit(y ~ x + z, data)
  expect_equal(predict(f, 0.3), predict(f, data.frame(x = 0.3, z = f$effects$mean)))
})

test_that("a row with a missing covariate is skipped", {
  data <- study()
  data$z[4] <- NA
  data$group[9] <- NA
  f <- jumpfit(y ~ x + z + group, data)
  expect_identical(f$skipped, 2L)
  expect_identical(which(is.na(fitted(f))), c(4L, 9L))
})

test_that("a bad covariate is named", {
  data <- transform(study(), twice = 2 * z, site = "one", wild = replace(z, 8, Inf))
  expect_refused(jumpfit(y ~ x + z + twice, data), "\"twice\" is collinear", "data")
  expect_refused(jumpfit(y ~ x + site, data), "\"site\" is constant", "data")
  expect_error(jumpfit(y ~ x + wild, data), "\"wild\" is inf in row 8", class = "jumpfit_error")
  expect_refused(jumpfit(data$y, covariates = 1:3), "has 3 values", "data")
  z <- 1 # nolint: object_usage_linter. It must not stand in for the missing column.
  f <- jumpfit(y ~ x + z, data)
  expect_refused(predict(f, data.frame(x = 0.1)), "no column \"z\"", "data")
  expect_refused(predict(f, data.frame(x = 1:2, z = c("a", "b"))), "same types", "data")
})
