# Prints the seconds that a call on x and y takes for all the series of a file, by the rule of
# clock.py. Usage: Rscript time_call.R CALL FILE SERIES SAMPLES
arguments <- commandArgs(trailingOnly = TRUE)
timed <- eval(str2lang(paste("function(x, y)", arguments[1])))
series <- as.integer(arguments[3])
samples <- as.integer(arguments[4])
numbers <- matrix(readBin(arguments[2], "double", 2 * series * samples), samples)
columns <- lapply(seq_len(2 * series), function(k) numbers[, k])

# Elapsed time, since R counts CPU time in whole milliseconds.
now <- function() as.double(Sys.time())
times <- numeric()
while (sum(times) < if (length(times) < 3) 2 else 0.2) {
  start <- now()
  for (k in seq_len(series)) timed(columns[[k]], columns[[series + k]])
  times <- c(times, now() - start)
}
cat(min(times), "\n")
