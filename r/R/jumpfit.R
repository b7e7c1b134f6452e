# The ways to call jumpfit(), and the analysis of one series.

jumpfit <- function(x, ...) UseMethod("jumpfit")

jumpfit.default <- function(x, y, ..., weights = NULL, covariates = NULL, joint = FALSE,
                            fit = TRUE, progress = FALSE) {
  if (missing(x) && missing(y)) stop_argument("there is no series; give y, x and y, or a formula")
  labels <- if (missing(y)) {
    c(x = NA, y = label_of(substitute(x), "y"))
  } else {
    c(x = if (missing(x)) NA else label_of(substitute(x), "x"), y = label_of(substitute(y), "y"))
  }
  if (missing(y)) {
    y <- x
    x <- NULL
  } else if (missing(x)) {
    x <- NULL
  }
  analyse(x, y, weights, read_covariates(covariates), labels, list(...), joint, fit, progress)
}

jumpfit.formula <- function(x, data = NULL, ..., weights = NULL, covariates = NULL, joint = FALSE,
                            fit = TRUE, progress = FALSE) {
  if (length(x) != 3) stop_argument("the formula needs a left side, as in y ~ x")
  if (!is.null(covariates)) stop_argument("with a formula, covariates are its terms after x")
  if ("subset" %in% names(match.call())) stop_argument("subset is not taken; subset the data")
  if (is.matrix(data)) data <- as.data.frame(data)
  frame <- model_frame(stats::terms(x, data = data, keep.order = TRUE), data)
  terms <- attr(frame, "terms")
  if (!is.null(attr(terms, "offset"))) stop_argument("subtract the formula's offset from y")
  has_x <- length(labels(terms)) > 0
  if (has_x && !identical(unname(which(attr(terms, "factors")[, 1] > 0)), 2L)) {
    stop_argument("the formula must start with x alone, as in y ~ x + z")
  }
  for (name in names(frame)[-(1:2)]) require_covariate(frame[[name]], name)
  analyse(
    if (has_x) frame[[2]], frame[[1]], eval(substitute(weights), data, parent.frame()),
    covariates_of_frame(frame, as.integer(has_x)),
    c(x = if (has_x) names(frame)[2] else NA, y = names(frame)[1]), list(...), joint, fit, progress
  )
}

analyse <- function(x, y, weights, covariates, labels, settings, joint, fit, progress) {
  if (inherits(y, "formula")) stop_argument("the formula comes first, as in jumpfit(y ~ x, data)")
  if (is.null(x)) labels[["x"]] <- if (inherits(y, c("ts", "zoo"))) "time" else "row"
  job <- list(settings = given_settings(settings, analysis_settings), fit = as_flag(fit, "fit"))
  if (is.function(progress)) {
    job$progress <- progress
  } else if (as_flag(progress, "progress")) {
    bar <- utils::txtProgressBar(style = 3, file = stderr())
    on.exit(close(bar))
    job$progress <- function(fraction) utils::setTxtProgressBar(bar, fraction)
  }
  if (as_flag(joint, "joint")) {
    analyse_joint(read_many(x, y, weights, covariates, labels), job)
  } else if (has_columns(y)) {
    analyse_batch(read_many(x, y, weights, covariates, labels), job)
  } else {
    analyse_one(read_samples(read_x(x, y), y, weights, covariates, labels), job)
  }
}

analyse_one <- function(samples, job) {
  result <- .Call(C_analyse_one, c(samples[c("x", "y", "weights")], job_request(job, samples)))
  new_jumpfit(checked(result, samples$axis, colnames(samples$covariates)), samples, job)
}

job_request <- function(job, samples) {
  request <- c(settings_request(job$settings, samples$axis), fit = job$fit, progress = job$progress)
  if (!is.null(samples$covariates)) request$covariates <- t(samples$covariates)
  request
}

# The library's list, in the caller's terms.
new_jumpfit <- function(result, samples, job) {
  if (is_timed(samples$axis)) result <- with_times(result, samples$axis)
  if (job$fit) {
    if (!is.null(samples$covariates)) {
      result$effects$name <- colnames(samples$covariates)
      result$fitted <- result$fitted + covariate_part(result$effects, samples$covariates)
    }
    result$fitted <- like_y(result$fitted, samples)
    result$corrected <- like_y(result$corrected, samples)
  }
  result$trend <- job$settings[["trend"]] %||% "smooth"
  result$samples <- samples
  class(result) <- "jumpfit"
  result
}

with_times <- function(result, axis) {
  for (table in intersect(c("jumps", "kinks", "segments", "cycles"), names(result))) {
    columns <- unclass(result[[table]])
    places <- names(columns) %in% c("location", "interval_start", "interval_end", "start", "end")
    distances <- names(columns) %in% c("width", "period")
    columns[places] <- lapply(columns[places], as_positions, axis = axis)
    columns[distances] <- lapply(columns[distances], as_distances, axis = axis)
    result[[table]] <- `class<-`(columns, "data.frame")
  }
  if (!is.null(result$smoothing)) result$smoothing <- as_distances(axis, result$smoothing)
  result
}

jumpfit_library <- function() .Call(C_library_facts)
