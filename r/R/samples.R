# The caller's series as doubles, with what is needed to answer in its terms.

# x as its axis and its numbers. Without x, a ts gives its times, and anything else 1, 2, ...
read_x <- function(x, y, axis = NULL) {
  if (!is.null(x)) {
    axis <- axis %||% axis_of(x)
    # time(y) is a ts too, and so declares the same frequency.
    if (is.object(x) && !is_timed(axis) && is_time_of_ts(x)) axis$tsp <- stats::tsp(x)
    return(list(axis = axis, numbers = as_numbers(axis, x, "x")))
  }
  if (inherits(y, c("ts", "zoo"))) return(read_x(stats::time(y), y, axis))
  if (is_timed(axis)) stop_data("x is missing, but the other series have times as x")
  list(axis = plain_axis, numbers = as.double(seq_len(NROW(y))))
}

is_time_of_ts <- function(x) {
  stats::is.ts(x) && identical(as.vector(x), as.vector(stats::time(x)))
}

# `x` comes from read_x(), and `covariates` from covariates.R.
read_samples <- function(x, y, weights, covariates, labels, name = "y") {
  values <- as_doubles(y, name)
  require_rows(length(x$numbers), "x", length(values))
  if (!is.null(weights)) {
    weights <- as_doubles(weights, "weights")
    require_rows(length(weights), "weights", length(values))
  }
  if (!is.null(covariates$matrix)) {
    require_rows(nrow(covariates$matrix), "each covariate", length(values))
  }
  list(
    x = x$numbers, y = values, weights = weights, covariates = covariates$matrix,
    design = covariates$design, axis = x$axis, labels = labels, tsp = attr(y, "tsp"),
    row_names = names(y)
  )
}

# The rows that the library does not skip.
usable_rows <- function(samples) {
  usable <- stats::complete.cases(samples$x, samples$y, samples$covariates)
  if (is.null(samples$weights)) usable else usable & samples$weights > 0
}

# Values for each row, as a ts or with names if y was or had.
like_y <- function(values, samples) {
  if (!is.null(samples$tsp)) return(structure(values, tsp = samples$tsp, class = "ts"))
  if (!is.null(samples$row_names)) names(values) <- samples$row_names
  values
}

# An argument's expression as the title of an axis. do.call() passes the values instead.
label_of <- function(expression, otherwise) {
  if (is.name(expression)) return(as.character(expression))
  if (is.call(expression)) deparse(expression, nlines = 1, backtick = TRUE) else otherwise
}
