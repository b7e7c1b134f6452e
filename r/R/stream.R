# A live feed. The stream is an environment with the library's flat export and no pointer, so it
# survives saveRDS().

jumpfit_stream <- function(...) {
  settings <- given_settings(list(...), stream_settings)
  if (isFALSE(settings[["period"]])) settings$period <- NULL
  stream <- new.env(parent = emptyenv())
  stream$settings <- settings
  # A duration can only be read with the first x, but the rest is checked now.
  if (!is.null(settings[["period"]]) && !is.numeric(settings$period)) {
    as_lengths(axis_of(Sys.time()), settings$period, "period")
    settings$period <- NULL
  }
  keep_state(stream, new_state(settings, plain_axis))
  class(stream) <- "jumpfit_stream"
  stream
}

new_state <- function(settings, axis) {
  checked(.Call(C_stream_create, settings_request(settings, axis, day = NULL)), axis)
}

keep_state <- function(stream, state) list2env(state[names(state) != "alarms"], stream)

pushed_state <- function(flat, x, y, weights, axis) {
  checked(.Call(C_stream_push, list(flat = flat, x = x, y = y, weights = weights)), axis)
}

jumpfit_push <- function(stream, y, x = NULL, weights = NULL) {
  if (!inherits(stream, "jumpfit_stream")) {
    stop_argument("stream is %s; it must come from jumpfit_stream()", described(stream))
  }
  if (is.null(x) && inherits(y, c("ts", "zoo"))) x <- stats::time(y)
  y <- as_doubles(y, "y")
  has_x <- !is.null(x)
  if (length(y)) require_same_use_of_x(stream, has_x)
  # A bare NA has no class to tell the axis by.
  is_first <- is.null(stream$axis) && length(y) > 0 && !is.logical(x)
  axis <- if (is_first) axis_of(x) else stream$axis
  x <- if (has_x) as_numbers(axis %||% axis_of(x), x, "x") else stream$rows + seq_along(y)
  samples <- read_samples(list(numbers = x), y, weights, NULL, NULL)
  flat <- if (is_first) flat_for_axis(stream, axis) else stream$flat
  state <- pushed_state(flat, x, y, samples$weights, axis)
  keep_state(stream, c(state, list(axis = axis), if (length(y)) list(has_x = has_x)))
  alarms <- state$alarms
  if (is_timed(axis)) alarms$location <- as_positions(axis, alarms$location)
  alarms
}

require_same_use_of_x <- function(stream, has_x) {
  if (isTRUE(stream$has_x != has_x)) {
    stop_data(
      "x is %s, but the earlier samples had %s",
      if (has_x) "given" else "missing", if (has_x) "none" else "one"
    )
  }
}

# The stream with its period in the units of `axis`. All its rows so far lack an x.
flat_for_axis <- function(stream, axis) {
  if (is.null(stream$settings[["period"]])) return(stream$flat)
  missing <- rep(NA_real_, stream$rows)
  pushed_state(new_state(stream$settings, axis)$flat, missing, missing, NULL, axis)$flat
}

print.jumpfit_stream <- function(x, ...) {
  cat(sprintf(
    "Stream of %s: level %.6g, std. error %.2g, offset %.6g\n",
    counted(x$rows, "row"), x$level, x$level_error, x$offset
  ))
  invisible(x)
}
