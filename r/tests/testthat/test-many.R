test_that("each column of a batch has the result that it has alone", {
  y <- channels()
  for (batch in list(jumpfit(y), jumpfit(as.data.frame(y), threads = 2))) {
    expect_named(batch, colnames(y))
    for (name in colnames(y)) expect_identical(batch[[name]]$jumps, jumpfit(y[, name])$jumps)
    expect_identical(fitted(batch)[, "b"], fitted(jumpfit(y[, "b"])))
    expect_equal(fitted(batch) + residuals(batch), y)
  }
  expect_identical(as.data.frame(batch)$series, c("a", "b"))
  expect_identical(confint(batch, level = 0.5)$b, confint(batch$b, level = 0.5))
  expect_output(print(batch[c("a", "c")]), "1 jump in 1 of 2 series")
  expect_refused(batch["d"], "no such series")
  expect_identical(coef(jumpfit(cbind(a, b) ~ 1, as.data.frame(y))), coef(batch[1:2]))
})

test_that("series may have their own lengths, x and weights", {
  y <- list(two_steps(), two_steps(2, 150))
  x <- list(as.Date("2020-01-01") + 1:300, as.Date("2010-01-01") + 1:150)
  weights <- list(NULL, rep(1:2, 75))
  batch <- jumpfit(x, y, weights = weights)
  expect_identical(batch[[2]]$jumps, jumpfit(x[[2]], y[[2]], weights = weights[[2]])$jumps)
  expect_identical(as.data.frame(batch)$location, c(x[[1]][step_rows], x[[2]][120]) + 0.5)
  expect_identical(lengths(fitted(batch)), c("1" = 300L, "2" = 150L))
  expect_refused(jumpfit(x, y, joint = TRUE), "needs one x", "data")
})

test_that("the columns of a ts keep its times", {
  y <- ts(channels(), start = 1900, frequency = 4)
  expect_identical(jumpfit(y)$a$jumps$location, 1924.875)
  expect_identical(tsp(fitted(jumpfit(y, joint = TRUE))), tsp(y))
})

test_that("a bad series spoils no other", {
  y <- channels()
  y[7, "a"] <- Inf
  expect_warning(batch <- jumpfit(y), "1 of 3 .*\"a\": y of row 7", class = "jumpfit_batch_warning")
  expect_s3_class(batch$a, "jumpfit_data_error")
  expect_identical(as.data.frame(batch)$series, "b")
  expect_true(all(is.na(fitted(batch)[, "a"])))
  expect_output(print(batch), "a: failed: y of row 7")
  expect_identical(nrow(as.data.frame(batch["a"])), 0L)
  expect_refused(jumpfit(y, joint = TRUE), "channel \"a\": y of row 7", "data")
})

test_that("a column that is not numbers is named", {
  expect_refused(jumpfit(iris), "series \"Species\": y is of class factor", "data")
  expect_refused(jumpfit(list()), "no series", "data")
  expect_refused(jumpfit(Nile, joint = TRUE), "needs a matrix", "data")
})

test_that("a joint search tells which channels each jump hits, and how hard", {
  y <- cbind(channels(), empty = NA)
  y[151:200, "c"] <- y[151:200, "c"] + 3
  joint <- jumpfit(y, joint = TRUE)
  sizes <- rbind(c(2, -1, 0), c(0, 0, 3))
  expect_identical(joint$jumps$index, c(100L, 150L))
  hits <- joint$channel_probabilities[, 1:3]
  expect_gt(min(hits[sizes != 0]), max(0.9, hits[sizes == 0]))
  expect_lt(max(abs(coef(joint)[, 1:3] - sizes)), 0.15)
  expect_identical(unname(joint$sizes[, "empty"]), c(NA_real_, NA_real_))
  expect_null(joint$curves$empty)
  expect_identical(joint$curves$b$jumps$size[1], unname(joint$sizes[1, "b"]))
  expect_equal(confint(joint, "jump1:b"), confint(joint$curves$b, 1), ignore_attr = TRUE)
  table <- as.data.frame(joint, rows = "channels")
  expect_identical(table$size[table$channel == "b"], joint$sizes[, "b"])
  expect_output(print(joint), "too few samples in empty.*100 and 101.*a, b.*150 and 151.* c")

  found <- jumpfit(y, joint = TRUE, fit = FALSE)
  expect_identical(found$jumps$index, joint$jumps$index)
  expect_identical(found$detections$a$jumps$index[1], 100L)
  expect_output(print(summary(found)), "By channel")
  expect_refused(coef(found), "no curve")
  expect_output(print(summary(jumpfit(y, joint = TRUE, count = 0))), "No shared jump")
})
