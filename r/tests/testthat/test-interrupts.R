long <- two_steps(rows = 30000)
jobs <- list(
  "one series" = function(progress) jumpfit(long, progress = progress),
  "a batch" = function(progress) jumpfit(cbind(long, long), threads = 2, progress = progress),
  "a joint search" = function(progress) {
    jumpfit(cbind(long, rev(long))[1:3000, ], joint = TRUE, threads = 2, progress = progress)
  }
)

for (name in names(jobs)) {
  test_that(paste("progress rises to 1 for", name), {
    fractions <- NULL
    jobs[[name]](function(fraction) fractions <<- c(fractions, fraction))
    expect_false(is.unsorted(fractions))
    expect_lt(fractions[1], 1)
    expect_identical(max(fractions), 1)
  })

  test_that(paste("an error in the progress function stops", name, "and arrives whole"), {
    reports <- 0
    progress <- function(fraction) {
      reports <<- reports + 1
      if (reports == 2) stop(errorCondition("enough", class = "own_error"))
    }
    expect_error(jobs[[name]](progress), "enough", class = "own_error")
    expect_identical(reports, 2)
  })

  test_that(paste("an interrupt stops", name), {
    latest <- NULL
    progress <- function(fraction) {
      if (is.null(latest)) tools::pskill(Sys.getpid(), tools::SIGINT)
      latest <<- fraction
    }
    outcome <- tryCatch(jobs[[name]](progress), interrupt = function(condition) "interrupted")
    expect_identical(outcome, "interrupted")
    expect_lt(latest %||% 0, 1)
    expect_identical(jumpfit(two_steps())$jumps$index, step_rows)
  })
}

test_that("the progress bar fills", {
  printed <- capture.output(f <- jumpfit(Nile, progress = TRUE), type = "message")
  expect_match(paste(printed, collapse = ""), "100%")
})
