# The x axis. The library sees x's own numbers: days for a Date, and seconds for a POSIXct.

# Months and years are the calendar's mean ones.
unit_seconds <- c(
  secs = 1, mins = 60, hours = 3600, days = 86400, weeks = 604800,
  months = 2629746, quarters = 7889238, years = 31556952
)

plain_axis <- list(kind = "numeric")

is_timed <- function(axis) !is.null(axis$units)

axis_of <- function(x) {
  if (!is.object(x)) return(plain_axis)
  if (inherits(x, "Date")) return(list(kind = "Date", units = "days"))
  if (inherits(x, "POSIXt")) {
    return(list(kind = "POSIXct", units = "secs", zone = attr(x, "tzone")[1] %||% ""))
  }
  if (inherits(x, "difftime")) return(list(kind = "difftime", units = units(x)))
  plain_axis
}

# The length of a day in units of x, by which the library knows the calendar's cycles. A ts with a
# frequency declares its unit of time to be such a cycle: a year for months and quarters.
day_length <- function(axis) {
  if (is_timed(axis)) return(unit_seconds[["days"]] / unit_seconds[[axis$units]])
  frequency <- axis$tsp[3] %||% 1
  if (frequency %in% c(4, 12)) 1 / 365.25 else if (frequency > 1) 1
}

# Positions along x, as the library's numbers.
as_numbers <- function(axis, positions, name) {
  if (!is_timed(axis)) {
    return(snap_to_times(as_doubles(positions, name), axis$tsp))
  }
  require_vector(positions, name)
  if (is.logical(positions) && all(is.na(positions))) return(as.double(positions))
  if (is.character(positions) || (axis$kind == "POSIXct" && inherits(positions, "Date"))) {
    positions <- parse_dates(axis, as.character(positions), name)
  }
  if (axis_of(positions)$kind != axis$kind) {
    stop_data("%s is of class %s, but the series' x is %s", name, class(positions)[1], axis$kind)
  }
  if (axis$kind == "difftime") as.double(positions, units = axis$units) else as.double(positions)
}

# 1983 + 1 / 12 may miss a ts's own February by a rounding error, and so lie on its other side.
snap_to_times <- function(numbers, tsp) {
  if (is.null(tsp)) return(numbers)
  steps <- round((numbers - tsp[1]) * tsp[3])
  times <- tsp[1] + steps / tsp[3]
  near <- which(abs(numbers - times) * tsp[3] < getOption("ts.eps", 1e-5))
  replace(numbers, near, times[near])
}

# R's own readers pass over what they cannot read at the end of a text, such as an offset.
parse_dates <- function(axis, text, name) {
  if (axis$kind == "difftime") return(text)
  is_date <- axis$kind == "Date"
  clock <- if (is_date) "" else "([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?)?"
  whole <- paste0(sub("T", " ", text), substring("0000-00-00 00:00:00", nchar(text) + 1))
  dates <- if (is_date) {
    as.Date(text, "%Y-%m-%d")
  } else {
    as.POSIXct(whole, axis$zone, format = "%Y-%m-%d %H:%M:%OS")
  }
  is_read <- grepl(paste0("^\\d{4}-\\d\\d-\\d\\d", clock, "$"), text) & !is.na(dates)
  bad <- text[!is_read & !is.na(text)]
  if (length(bad)) {
    example <- if (is_date) "2011-03-11" else "2011-03-11 14:46"
    stop_data("%s has %s; it must hold dates such as \"%s\"", name, quoted(bad[1]), example)
  }
  dates
}

# Distances along x, as the library's numbers. With times, a bare number could mean any unit.
as_lengths <- function(axis, distances, name) {
  if (is.list(distances)) {
    return(as.double(unlist(lapply(distances, as_lengths, axis = axis, name = name))))
  }
  if (!is_timed(axis)) {
    if (is.numeric(distances)) return(as.double(distances))
    stop_argument("%s is %s, but x holds plain numbers", name, described(distances))
  }
  seconds <- duration_seconds(distances)
  if (anyNA(seconds)) {
    stop_argument(
      "%s is %s; x holds times, so it must be a difftime or text such as \"7 days\" or \"1 year\"",
      name, described(distances)
    )
  }
  seconds / unit_seconds[[axis$units]]
}

# NA for what is no duration.
duration_seconds <- function(distances) {
  if (inherits(distances, "difftime")) return(as.double(distances, units = "secs"))
  if (!is.character(distances)) return(NA)
  unit <- sub("^[0-9.]* *", "", distances)
  count <- sub(" *[a-z]*$", "", distances)
  count <- suppressWarnings(as.double(ifelse(nzchar(count), count, "1")))
  unit <- sub("^(sec)ond|^(min)ute", "\\1\\2", sub("s?$", "s", unit))
  count * unname(unit_seconds[unit])
}

as_positions <- function(axis, numbers) {
  switch(axis$kind,
    numeric = numbers,
    Date = .Date(numbers),
    POSIXct = .POSIXct(numbers, axis$zone),
    difftime = as_distances(axis, numbers)
  )
}

as_distances <- function(axis, numbers) {
  if (is_timed(axis)) .difftime(numbers, axis$units) else numbers
}
