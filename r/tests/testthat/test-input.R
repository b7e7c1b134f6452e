test_that("the Nile drops after 1898", {
  jumps <- jumpfit(Nile)$jumps
  expect_equal(time(Nile)[jumps$index], 1898)
  expect_equal(jumps$location, 1898.5)
  expect_lt(jumps$size, 0)
})

test_that("every form of the call gives the same jumps, with rows from 1", {
  y <- two_steps()
  x <- seq_along(y)
  jumps <- jumpfit(y)$jumps
  expect_identical(jumps$index, step_rows)
  expect_identical(jumps$location, step_rows + 0.5)
  others <- list(
    jumpfit(x, y), jumpfit(y = y), jumpfit(NULL, y), jumpfit(y ~ x), jumpfit(y ~ 1), jumpfit(ts(y)),
    jumpfit(b ~ a, data.frame(a = x, b = y)), jumpfit(y ~ ., cbind(x, y)), jumpfit(y, count = NULL)
  )
  for (other in others) expect_identical(other$jumps, jumps)
})

test_that("integers and logicals are numbers, and their NA is missing", {
  counts <- replace(as.integer(100 * two_steps()), 7, NA)
  expect_identical(jumpfit(counts)$jumps, jumpfit(as.double(counts))$jumps)
  expect_identical(jumpfit(counts)$skipped, 1L)
  expect_identical(jumpfit(c(NA, rep(c(FALSE, TRUE), each = 30)))$jumps$index, 31L)
})

test_that("rows keep their numbers among missing values and zero weights", {
  data <- data.frame(x = 1:300, y = two_steps(), w = 1)
  data$y[c(3, 60)] <- c(NA, 50)
  data$x[10] <- NA
  data$w[20] <- 0
  f <- jumpfit(y ~ x, data, weights = w)
  expect_identical(f$jumps$index, step_rows)
  expect_identical(f$skipped, 3L)
  expect_true(60 %in% f$outliers)
  expect_identical(which(is.na(fitted(f))), 10L)
  expect_identical(which(is.na(residuals(f))), c(3L, 10L))
  expect_false(any(is.nan(fitted(f))))
})

test_that("x may be unsorted and tied", {
  y <- two_steps()
  x <- ceiling(seq_along(y) / 2)
  order <- sample(length(y))
  f <- jumpfit(x[order], y[order])
  expect_equal(x[order][f$jumps$index], step_rows / 2)
  expect_equal(fitted(f), fitted(jumpfit(x, y))[order], tolerance = 1e-3)
  expect_output(print(f), "60 and 61")
})

test_that("what is not numbers is refused by name", {
  y <- two_steps()
  expect_refused(jumpfit(factor(y)), "y is of class factor", "data")
  expect_refused(jumpfit(as.character(y), y), "x is of class character", "data")
  expect_refused(jumpfit(y ~ factor(y > 1)), "x is of class factor", "data")
  expect_refused(jumpfit(y + 1i), "y is of class complex", "data")
  expect_refused(jumpfit(y, NULL), "y is of class NULL", "data")
  expect_refused(jumpfit(cbind(y, y), y), "x has dimensions 300 x 2", "data")
  expect_refused(jumpfit(1:5, y), "x has 5 values, but y has 300", "data")
  expect_refused(jumpfit(y, weights = 1), "weights has 1 values", "data")
})

test_that("bad settings are refused by name", {
  expect_refused(jumpfit(Nile, min_siz = 1), "no setting \"min_siz\"")
  expect_refused(jumpfit(1:100, Nile, 2), "must be named")
  expect_refused(jumpfit(Nile, count = 1, count = 2), "count is given twice")
  expect_refused(jumpfit(Nile, trend = "bent"), "one of smooth, linear")
  expect_refused(jumpfit(Nile, count = 1:2), "one number")
  expect_refused(jumpfit(Nile, kinks = NA), "TRUE or FALSE")
  expect_refused(jumpfit(Nile, period = TRUE), "period is TRUE")
  expect_refused(jumpfit(Nile, at = c(1900, NA)), "at\\[2\\] is NA")
  expect_refused(jumpfit(study(), y ~ x), "formula comes first")
  expect_refused(jumpfit(y ~ x, study(), subset = z > 0), "subset the data")
  expect_refused(jumpfit(~Nile), "left side")
  expect_refused(jumpfit(y ~ x:z, study()), "start with x alone")
  expect_refused(jumpfit(y ~ x + offset(z), study()), "offset")
})

test_that("the library's errors are conditions of their kind, with rows from 1", {
  y <- two_steps()
  expect_refused(jumpfit(replace(y, 10, Inf)), "y of row 10 is inf", "data")
  expect_refused(jumpfit(y, weights = replace(y^2, 1, -1)), "weight of row 1 is -1", "data")
  expect_refused(jumpfit(1:3), "too few usable samples: 3", "data")
  expect_refused(jumpfit(numeric()), "no usable samples", "data")
  expect_refused(jumpfit(y, sensitivity = 2), "sensitivity is 2")
  expect_refused(jumpfit(y, period = 2:20), "19 periods", "limit")
  expect_refused(jumpfit(y, method = "network", model = tempfile()), "file", "file")
  expect_refused(jumpfit(y, method = "network", model = raw(20)), "", "format")
})

test_that("the package has the version of its library", {
  expect_identical(jumpfit_library()$version, format(packageVersion("jumpfit")))
})
