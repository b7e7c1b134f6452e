# Tests the installed package, and writes a row for each test: run_tests.R FOLDER LOG.csv
arguments <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  arguments[1],
  package = "jumpfit", load_package = "installed", reporter = "summary", stop_on_failure = FALSE
))
failed <- results$failed > 0 | results$error | results$warning > 0
results$outcome <- ifelse(failed, "failed", ifelse(results$skipped, "skipped", "passed"))
write.csv(results[c("file", "test", "outcome")], arguments[2], row.names = FALSE)
quit(status = any(failed))
