# Runs Python code that sees the named vectors, and returns the numbers in its `answer`.
from_python <- function(code, ...) {
  python <- Sys.getenv("JUMPFIT_PYTHON")
  testthat::skip_if(!nzchar(python), "JUMPFIT_PYTHON names no Python with the package jumpfit")
  inputs <- vapply(list(...), function(values) {
    toString(sub("NA", "np.nan", sprintf("%.17g", as.double(values))))
  }, "")
  printed <- system2(python, "-", stdout = TRUE, input = c(
    "import jumpfit, numpy as np",
    sprintf("%s = np.array([%s], float)", names(inputs), inputs),
    code,
    "for value in np.concatenate([np.ravel(part) for part in answer]): print(float(value))"
  ))
  stopifnot(is.null(attr(printed, "status")))
  as.double(printed)
}

# Every number of a fit, and the Python code that lists the same of its fit `f`.
numbers_of_fit <- function(f) {
  jumps <- f$jumps
  jumps$index <- jumps$index - 1
  unlist(use.names = FALSE, list(
    jumps, f$segments, f$kinks, f$cycles, f$effects[-1], f$outliers - 1, f$idle_rows - 1,
    f[c("any_probability", "noise", "skipped", "idle_count", "smoothing", "gap_probability")],
    as.data.frame(f, rows = "samples")[c("fitted", "lower", "upper", "corrected")]
  ))
}

python_numbers_of_fit <- "
def fields(items, *names): return [[getattr(item, name) for item in items] for name in names]
samples = f.to_frame('samples')[['fitted', 'lower', 'upper', 'corrected']]
answer = [
    f.to_frame().to_numpy(float).T, f.to_frame('segments').to_numpy(float).T,
    fields(f.kinks, 'location', 'probability'), fields(f.cycles, 'period', 'amplitude'),
    fields(f.effects, 'value', 'error', 'mean'), f.outliers, f.idle_rows,
    [f.any_probability, f.noise, f.skipped, f.idle_count, f.smoothing], f.gap_probability,
    samples.to_numpy(float).T,
]"
