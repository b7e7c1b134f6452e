# Prints the seconds that smooth.spline takes for all the series of a file, by the rule of clock.py.
# Usage: Rscript smooth_spline.R FILE SERIES SAMPLES
arguments <- commandArgs(trailingOnly = TRUE)
series <- as.integer(arguments[2])
samples <- as.integer(arguments[3])
columns <- matrix(readBin(arguments[1], "double", 2 * series * samples), samples)

# The clock counts whole milliseconds, which the least time turns in R's favour.
cpu_time <- function() sum(proc.time()[1:2])
times <- numeric()
while (sum(times) < if (length(times) < 3) 2 else 0.2) {
  start <- cpu_time()
  for (k in seq_len(series)) smooth.spline(columns[, k], columns[, series + k], keep.data = FALSE)
  times <- c(times, cpu_time() - start)
}
cat(min(times), "\n")
