# Named settings, as the entries of a request to the library.

# The numbers of jumpfit_option, which are permanent.
option_keys <- c(
  method = 1L, count = 10L, max_count = 11L, sensitivity = 12L, min_size = 13L, min_distance = 14L,
  direction = 15L, kinks = 16L, min_relative_size = 17L, min_duration = 18L, search = 19L,
  noise = 20L, trend = 21L, cycles = 23L, day = 24L, max_width = 25L, min_run = 26L,
  outliers = 27L, smoothing = 30L, lambda_left = 31L, lambda_right = 32L, threads = 40L,
  kernel = 41L, float32 = 42L
)

option_choices <- list(
  method = c(scan = 0, network = 1, signature = 2, filter = 3),
  trend = c(smooth = 0, linear = 1, flat = 2, "common-slope" = 3),
  outliers = c(ignore = 0, keep = 1),
  direction = c(both = 0, up = 1, down = -1),
  kernel = c(best = 0, portable = 1, avx2 = 2, "avx512-vnni" = 3, neon = 4)
)

flag_settings <- c("kinks", "search", "float32")
distance_settings <- c("min_distance", "min_duration", "max_width", "smoothing")
analysis_settings <- c(setdiff(names(option_keys), c("cycles", "day")), "period", "at", "model")
stream_settings <- c("false_alarms", "min_size", "direction", "noise", "period", "kernel")

# The settings that are not NULL.
given_settings <- function(settings, allowed) {
  if (!length(settings)) return(settings)
  names <- names(settings) %||% ""
  if (!all(nzchar(names))) stop_argument("settings must be named, as in count = 2")
  unknown <- names[!names %in% allowed]
  if (length(unknown)) {
    stop_argument(
      "there is no setting %s; the settings are %s", quoted(unknown[1]), toString(sort(allowed))
    )
  }
  if (anyDuplicated(names)) stop_argument("%s is given twice", names[duplicated(names)][1])
  settings[!vapply(settings, is.null, NA)]
}

settings_request <- function(settings, axis, day = day_length(axis)) {
  request <- list()
  values <- c(day = day)
  for (name in names(settings)) {
    value <- settings[[name]]
    if (name == "period" && isFALSE(value)) {
      values["cycles"] <- 0
    } else if (name %in% names(option_keys)) {
      values[name] <- option_value(name, value, axis)
    } else {
      request[[name]] <- switch(name,
        period = as_lengths(axis, value, name),
        at = read_positions(value, axis),
        model = read_model(value),
        false_alarms = as_number(value, name)
      )
    }
  }
  c(request, list(keys = option_keys[names(values)], values = values))
}

option_value <- function(name, value, axis) {
  choices <- option_choices[[name]]
  if (!is.null(choices)) return(choices[[as_choice(value, name, names(choices))]])
  if (name %in% flag_settings) return(as.double(as_flag(value, name)))
  as_number(if (name %in% distance_settings) as_lengths(axis, value, name) else value, name)
}

read_positions <- function(at, axis) {
  numbers <- if (length(at)) as_numbers(axis, at, "at") else double()
  bad <- which(!is.finite(numbers))
  if (length(bad)) stop_argument("at[%d] is %g; positions must be finite", bad[1], numbers[bad[1]])
  numbers
}

read_model <- function(model) {
  if (is.raw(model)) return(model)
  if (!is.character(model) || length(model) != 1 || is.na(model)) {
    stop_argument("model is %s; it must be a file's path or its bytes", described(model))
  }
  path.expand(model)
}
