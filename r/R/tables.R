# Results as data frames.

as.data.frame.jumpfit <- function(x,
                                  row.names = NULL, # nolint: object_name_linter.
                                  optional = FALSE, ..., rows = "jumps") {
  table <- switch(as_choice(rows, "rows", c("jumps", "samples", "segments")),
    jumps = x$jumps,
    samples = sample_table(x),
    segments = x[["segments"]] %||% require_curve(x)
  )
  with_row_names(table, row.names)
}

# The generic takes its second argument for row names.
with_row_names <- function(table, names) {
  if (length(names) == 1 && names %in% c("jumps", "channels", "samples", "segments")) {
    stop_argument("name the argument, as in rows = %s", quoted(names))
  }
  as.data.frame(table, names)
}

sample_table <- function(object) {
  samples <- object$samples
  columns <- list(x = as_positions(samples$axis, samples$x), y = samples$y)
  if (has_curve(object)) {
    band <- predict(object, interval = "confidence")
    columns <- c(columns, list(
      fitted = band[, "fit"], lower = band[, "lwr"], upper = band[, "upr"],
      corrected = as.vector(object$corrected)
    ))
  }
  rows <- seq_along(samples$y)
  list2DF(c(columns, list(
    outlier = rows %in% object$outliers, gap_probability = object$gap_probability,
    idle = rows %in% object$idle_rows
  )))
}

as.data.frame.jumpfit_batch <- function(x,
                                        row.names = NULL, # nolint: object_name_linter.
                                        optional = FALSE, ..., rows = "jumps") {
  with_row_names(stacked_tables(x, rows, "series"), row.names)
}

as.data.frame.jumpfit_joint <- function(x,
                                        row.names = NULL, # nolint: object_name_linter.
                                        optional = FALSE, ..., rows = "jumps") {
  table <- switch(as_choice(rows, "rows", c("jumps", "channels", "samples", "segments")),
    jumps = cbind(x$jumps, channels_hit = as.integer(rowSums(x$channel_probabilities > 0.5))),
    channels = channel_table(x),
    stacked_tables(channels_of(x), rows, "channel")
  )
  with_row_names(table, row.names)
}

# The tables of those items that are results, with their names in a first column.
stacked_tables <- function(items, rows, key) {
  tables <- lapply(results_among(items), as.data.frame, rows = rows)
  keys <- list(rep(as.character(names(tables)), vapply(tables, nrow, 0L)))
  names(keys) <- key
  if (!length(tables)) return(list2DF(keys))
  # Column by column, which is much faster than rbind() for many tables.
  columns <- lapply(stats::setNames(nm = names(tables[[1]])), function(name) {
    values <- unlist(each_of(tables, name), use.names = FALSE)
    attributes(values) <- attributes(tables[[1]][[name]])
    values
  })
  list2DF(c(keys, columns))
}

results_among <- function(items) Filter(function(item) inherits(item, "jumpfit"), unclass(items))

# A row for each shared jump in each channel.
channel_table <- function(joint) {
  channels <- names(channels_of(joint))
  jump <- rep(seq_len(nrow(joint$jumps)), each = length(channels))
  cells <- list(
    channel_probability = joint$channel_probabilities,
    size = joint[["sizes"]], size_error = joint[["size_errors"]]
  )
  list2DF(c(
    list(jump = jump, channel = rep_len(channels, length(jump))),
    lapply(joint$jumps, `[`, jump),
    lapply(Filter(Negate(is.null), cells), function(table) as.vector(t(table)))
  ))
}
