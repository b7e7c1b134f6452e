# The model generics for batches and joint searches.

`[.jumpfit_batch` <- function(x, ...) {
  items <- NextMethod()
  if (anyNA(names(items))) stop_argument("the batch has no such series")
  structure(items, class = "jumpfit_batch")
}

# A list by series, with NULL for those without a result.
by_series <- function(items, method, ...) {
  lapply(items, function(item) if (inherits(item, "jumpfit")) method(item, ...))
}

# A column for each series, with NA for those without a result; a list if their lengths differ.
side_by_side <- function(columns) {
  known <- Filter(Negate(is.null), columns)
  if (length(unique(lengths(known))) != 1 || !is.null(dim(known[[1]]))) return(columns)
  rows <- length(known[[1]])
  filled <- lapply(columns, function(column) column %||% rep(NA_real_, rows))
  table <- matrix(
    unlist(filled, use.names = FALSE), rows, length(columns),
    dimnames = list(NULL, names(columns))
  )
  times <- unique(lapply(known, stats::tsp))
  if (length(times) > 1 || is.null(times[[1]])) return(table)
  stats::ts(table, start = times[[1]][1], frequency = times[[1]][3])
}

predict.jumpfit_batch <- function(object, ...) side_by_side(by_series(object, predict, ...))

fitted.jumpfit_batch <- function(object, ...) side_by_side(by_series(object, fitted))

residuals.jumpfit_batch <- function(object, ...) side_by_side(by_series(object, residuals))

coef.jumpfit_batch <- function(object, ...) by_series(object, coef)

confint.jumpfit_batch <- function(object, parm, level = 0.95, ...) {
  if (missing(parm)) return(by_series(object, confint, level = level, ...))
  by_series(object, confint, parm = parm, level = level, ...)
}

predict.jumpfit_joint <- function(object, ...) predict.jumpfit_batch(channels_of(object), ...)

fitted.jumpfit_joint <- function(object, ...) fitted.jumpfit_batch(channels_of(object))

residuals.jumpfit_joint <- function(object, ...) residuals.jumpfit_batch(channels_of(object))

coef.jumpfit_joint <- function(object, ...) {
  require_curve(results_among(channels_of(object))[[1]])
  `rownames<-`(object$sizes, jump_names(nrow(object$sizes)))
}

confint.jumpfit_joint <- function(object, parm, level = 0.95, ...) {
  refuse_others(...)
  sizes <- coef(object)
  names <- outer(rownames(sizes), colnames(sizes), paste, sep = ":")
  sizes <- stats::setNames(as.vector(sizes), names)
  chosen_rows(normal_intervals(sizes, as.vector(object$size_errors), level), parm)
}
