# Several series at once: each on its own as a batch, or as channels that share their jumps.

has_columns <- function(values) {
  is.matrix(values) || (is.list(values) && !inherits(values, "POSIXlt"))
}

columns_of <- function(table) {
  if (is.list(table)) return(as.list(table))
  stats::setNames(lapply(seq_len(ncol(table)), function(k) table[, k]), colnames(table))
}

names_or_numbers <- function(items, prefix = "") {
  names <- names(items) %||% character(length(items))
  ifelse(is.na(names) | !nzchar(names), paste0(prefix, seq_along(items)), names)
}

# An argument that is one for all the series, or one for each, as a list of one or of `count`.
one_or_each <- function(values, name, count) {
  values <- if (has_columns(values)) columns_of(values) else list(values)
  if (length(values) != 1 && length(values) != count) {
    stop_data("%s has %d columns, but there are %d series", name, length(values), count)
  }
  values
}

# The samples of each series, by name. They share one axis, since they share the settings.
read_many <- function(x, y, weights, covariates, labels) {
  if (!has_columns(y)) stop_data("a joint search needs a matrix or a data frame of channels")
  columns <- columns_of(y)
  count <- length(columns)
  if (!count) stop_data("there are no series")
  names <- make.unique(names_or_numbers(columns))
  xs <- one_or_each(x, "x", count)
  weights <- rep_len(one_or_each(weights, "weights", count), count)
  first <- read_x(xs[[1]], columns[[1]])
  shares_x <- if (is.null(x)) is.matrix(y) else length(xs) == 1
  xs <- rep_len(xs, count)
  # A ts's grid of times is its own.
  axis <- if (is_timed(first$axis)) first$axis else plain_axis
  name <- NULL
  withCallingHandlers(
    lapply(stats::setNames(seq_len(count), names), function(k) {
      name <<- names[k]
      own_x <- if (shares_x) first else read_x(xs[[k]], columns[[k]], axis)
      read_samples(own_x, columns[[k]], weights[[k]], covariates, replace(labels, "y", name))
    }),
    jumpfit_error = function(error) stop_data("series %s: %s", quoted(name), error$message)
  )
}

each_of <- function(items, name) lapply(items, `[[`, name)

analyse_batch <- function(series, job) {
  first <- series[[1]]
  columns <- lapply(c(x = "x", y = "y", weights = "weights"), each_of, items = series)
  results <- checked(
    .Call(C_analyse_many, c(columns, job_request(job, first))),
    first$axis, colnames(first$covariates)
  )
  batch <- Map(function(samples, result) {
    if (!is_failure(result)) return(new_jumpfit(result, samples, job))
    library_error(result, samples$axis, colnames(samples$covariates))
  }, series, results)
  errors <- Filter(is_error, batch)
  if (length(errors)) {
    message <- sprintf(
      "%d of %d series failed; the first is %s: %s",
      length(errors), length(batch), quoted(names(errors)[1]), errors[[1]]$message
    )
    warning(warningCondition(message, class = "jumpfit_batch_warning"))
  }
  structure(batch, class = "jumpfit_batch")
}

is_error <- function(item) inherits(item, "error")

analyse_joint <- function(series, job) {
  first <- series[[1]]
  other <- Position(function(samples) !identical(samples$x, first$x), series)
  if (!is.na(other)) {
    stop_data("a joint search needs one x, but %s has another", quoted(names(series)[other]))
  }
  columns <- list(x = first$x, y = each_of(series, "y"), weights = each_of(series, "weights"))
  in_r_terms <- function(result) {
    checked(result, first$axis, colnames(first$covariates), names(series))
  }
  result <- in_r_terms(.Call(C_analyse_joint, c(columns, job_request(job, first))))
  joint <- result$shared[c("jumps", "any_probability", "gap_probability", "skipped")]
  if (is_timed(first$axis)) joint <- with_times(joint, first$axis)
  for (table in intersect(c("channel_probabilities", "sizes", "size_errors"), names(result))) {
    joint[[table]] <- matrix(
      result[[table]],
      ncol = length(series), byrow = TRUE, dimnames = list(NULL, names(series))
    )
  }
  joint[[if (job$fit) "curves" else "detections"]] <- Map(function(samples, channel) {
    if (!is.null(channel)) new_jumpfit(in_r_terms(channel), samples, job)
  }, series, result$channels)
  structure(joint, class = "jumpfit_joint")
}

channels_of <- function(joint) joint[["curves"]] %||% joint[["detections"]]
