# Times calls from R beside the same calls from Python, and prints a Markdown table.
library(jumpfit)

# The least CPU time per call, in microseconds, over five rounds of at least 0.2 seconds.
r_time <- function(call) {
  round_of <- function(calls) sum(system.time(for (k in seq_len(calls)) call(), FALSE)[1:2])
  calls <- 1
  while (round_of(calls) < 0.2) calls <- 2 * calls
  1e6 * min(replicate(5, round_of(calls))) / calls
}

python_time <- function(statement, y) {
  path <- tempfile()
  writeBin(as.vector(y), path)
  as.double(system2(Sys.getenv("JUMPFIT_PYTHON", "python3"), "-", stdout = TRUE, input = c(
    "import jumpfit, numpy, time, timeit",
    sprintf("y, stream = numpy.fromfile(%s), jumpfit.Stream()", deparse(path)),
    paste("statement =", deparse(statement)),
    "timer = timeit.Timer(statement, timer=time.process_time, globals=globals())",
    "calls, _ = timer.autorange()",
    "print(1e6 * min(timer.repeat(5, calls)) / calls)"
  )))
}

report <- function(name, call, statement, y) {
  cat(sprintf("| %s | %.0f | %.0f |\n", name, r_time(call), python_time(statement, y)))
}

series <- function(rows) {
  x <- seq(0, 1, length.out = rows)
  sin(3 * x) + (x > 0.4) + rnorm(rows, sd = 0.1)
}

set.seed(1)
cat("| Microseconds per call | R | Python |\n|---|---|---|\n")
for (rows in c(40L, 1000L, 100000L)) {
  y <- series(rows)
  name <- sprintf("Fit of %s samples", format(rows, big.mark = ","))
  report(name, function() jumpfit(y), "f = jumpfit.fit(y); f.jumps, f.fitted", y)
}
y <- replicate(300, series(200))
report(
  "Batch of 300 series of 200, on one thread", function() jumpfit(y, threads = 1),
  "[(f.jumps, f.fitted) for f in jumpfit.fit_many(y.reshape(300, -1), threads=1)]", y
)
stream <- jumpfit_stream()
report("Push of one sample", function() jumpfit_push(stream, 0.5), "stream.push(0.5)", 0)
