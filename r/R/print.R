# Results as readable text. print() shows the first rows of each table, and summary() all of them.

printed_rows <- 20

print.jumpfit <- function(x, ...) {
  writeLines(result_lines(x, printed_rows))
  invisible(x)
}

print.jumpfit_batch <- function(x, ...) {
  writeLines(batch_lines(x, printed_rows))
  invisible(x)
}

print.jumpfit_joint <- function(x, ...) {
  writeLines(joint_lines(x, printed_rows))
  invisible(x)
}

summary.jumpfit <- function(object, ...) {
  new_summary(
    c(result_lines(object, Inf), segment_lines(object)),
    object[intersect(c("jumps", "kinks", "segments", "cycles", "effects"), names(object))]
  )
}

summary.jumpfit_batch <- function(object, ...) {
  new_summary(batch_lines(object, Inf), list(jumps = as.data.frame(object)))
}

summary.jumpfit_joint <- function(object, ...) {
  channels <- channel_table(object)
  columns <- c(
    list(
      jump = channels$jump, channel = channels$channel,
      probability = sprintf("%.3f", channels$channel_probability)
    ),
    size_columns(channels)
  )
  new_summary(
    c(joint_lines(object, Inf), if (nrow(channels)) c("", "By channel:", table_lines(columns))),
    list(jumps = object$jumps, channels = channels)
  )
}

new_summary <- function(lines, tables) {
  structure(c(tables, list(lines = lines)), class = "jumpfit_summary")
}

print.jumpfit_summary <- function(x, ...) {
  writeLines(x$lines)
  invisible(x)
}

sorted_x <- function(samples) sort(samples$x[usable_rows(samples)])

first_lines <- function(lines, limit) {
  if (length(lines) <= limit) return(lines)
  c(lines[seq_len(limit)], sprintf("  ... and %d more", length(lines) - limit))
}

result_lines <- function(object, limit) {
  x <- sorted_x(object$samples)
  show <- position_format(object$samples$axis, x)
  jumps <- object$jumps
  kinks <- sprintf(
    "kink at %s, probability %.3f", show(object$kinks$location), object$kinks$probability
  )
  c(
    headline(object),
    if (nrow(jumps)) first_lines(table_lines(jump_columns(jumps, x, show)), limit + 1),
    first_lines(kinks, limit),
    if (has_curve(object)) part_lines(object, x)
  )
}

headline <- function(object) {
  count <- nrow(object$jumps)
  zone <- object$samples$axis$zone %||% ""
  facts <- c(
    if (!count) sprintf("probability of any %.3f", object$any_probability),
    sprintf("noise %.4g", object$noise),
    if (length(object$outliers)) counted(length(object$outliers), "outlier"),
    if (object$skipped) paste(counted(object$skipped, "row"), "skipped (NA or zero weight)"),
    if (object$idle_count) paste(counted(object$idle_count, "row"), "without news"),
    if (nzchar(zone)) paste("times in", zone)
  )
  sprintf(
    "%s in %s; %s", if (count) counted(count, "jump") else "No jump",
    counted(length(object$samples$y) - object$skipped, "sample"), toString(facts)
  )
}

# `lasting`, `width` and `given` appear only where they tell something.
jump_columns <- function(jumps, x, show) {
  left <- pmax(1, findInterval(as.double(jumps$location), x, left.open = TRUE))
  columns <- c(
    list(
      "jump between" = paste(show(x[left]), "and", show(x[left + 1])),
      "95% interval" = paste(show(jumps$interval_start), "to", show(jumps$interval_end)),
      probability = sprintf("%.3f", jumps$probability)
    ),
    size_columns(jumps)
  )
  if (!is.null(jumps[["size"]])) {
    passing <- abs(jumps$size - jumps$lasting) > pmin(3 * jumps$size_error, abs(jumps$size) / 2)
    lasting <- format_estimates(jumps$lasting, jumps$size_error)$value
    if (any(passing)) columns$lasting <- ifelse(jumps$lasting == 0, "0", lasting)
  }
  if (any(jumps$width > 0)) columns$width <- format_distances(jumps$width, 3)
  if (any(jumps$given) && !all(jumps$given)) columns$given <- ifelse(jumps$given, "yes", "no")
  columns
}

size_columns <- function(table) {
  if (is.null(table[["size"]])) return(NULL)
  stats::setNames(format_estimates(table$size, table$size_error), c("size", "std. error"))
}

part_lines <- function(object, x) {
  unit <- slope_unit(object$samples$axis, x)
  longest <- object$segments[which.max(object$segments$rows), ]
  slope <- format_estimates(longest$slope * unit, longest$slope_error * unit)
  cycles <- object$cycles
  effects <- format_estimates(object$effects$value, object$effects$error)
  c(
    if (object$trend == "common-slope") {
      sprintf("slope %s per %s, std. error %s", slope$value, names(unit), slope$error)
    },
    sprintf(
      "cycle of period %s, amplitude %s", format_distances(cycles$period),
      rounded(cycles$amplitude, 3)
    ),
    sprintf(
      "effect of %s: %s per unit, std. error %s", object$effects$name, effects$value, effects$error
    )
  )
}

segment_lines <- function(object) {
  if (!has_curve(object)) return(NULL)
  x <- sorted_x(object$samples)
  show <- position_format(object$samples$axis, x)
  unit <- slope_unit(object$samples$axis, x)
  segments <- object$segments
  levels <- format_estimates(segments$level, segments$level_error, sign = "")
  # A flat piece's slope is a rounding error.
  segments$slope[abs(segments$slope) * diff(range(x)) < 1e-12 * abs(segments$level)] <- 0
  slopes <- format_estimates(segments$slope * unit, segments$slope_error * unit)
  c("", sprintf("Segments, with slopes per %s:", names(unit)), table_lines(list(
    from = show(segments$start), to = show(segments$end), rows = segments$rows,
    level = levels$value, "level error" = levels$error,
    slope = slopes$value, "slope error" = slopes$error
  )))
}

batch_lines <- function(batch, limit) {
  counts <- vapply(results_among(batch), function(item) nrow(item$jumps), 0L)
  failed <- length(batch) - length(counts)
  shown <- unclass(batch)[seq_len(min(length(batch), limit))]
  details <- Map(function(name, item) {
    if (is_error(item)) return(sprintf("%s: failed: %s", name, conditionMessage(item)))
    lines <- result_lines(item, limit)
    c(paste0(name, ": ", lines[1]), lines[-1])
  }, names(shown), shown)
  c(
    sprintf(
      "%s in %d of %d series%s", counted(sum(counts), "jump"), sum(counts > 0), length(batch),
      if (failed) sprintf("; %d failed", failed) else ""
    ),
    unlist(details, use.names = FALSE),
    if (length(batch) > limit) sprintf("... and %d more series", length(batch) - limit)
  )
}

joint_lines <- function(joint, limit) {
  curves <- results_among(channels_of(joint))
  absent <- setdiff(names(channels_of(joint)), names(curves))
  count <- nrow(joint$jumps)
  first <- sprintf(
    "%s in %s of %s", if (count) counted(count, "shared jump") else "No shared jump",
    counted(length(channels_of(joint)), "channel"), counted(length(joint$gap_probability), "row")
  )
  if (length(absent)) first <- paste0(first, "; too few samples in ", toString(absent, width = 60))
  if (!count) return(sprintf("%s; probability of any %.3f", first, joint$any_probability))
  samples <- curves[[1]]$samples
  x <- sort(samples$x[Reduce(`|`, lapply(each_of(curves, "samples"), usable_rows))])
  columns <- jump_columns(joint$jumps, x, position_format(samples$axis, x))
  columns$channels <- apply(joint$channel_probabilities > 0.5, 1, function(is_hit) {
    toString(names(which(is_hit)), width = 40)
  })
  c(first, first_lines(table_lines(columns), limit + 1))
}
