# Counts, sizes, positions and distances as text for people.

counted <- function(count, noun) {
  paste(format(count, big.mark = ",", scientific = FALSE), paste0(noun, if (count != 1) "s"))
}

# To significant digits, as 2540 rather than 2.54e+03.
rounded <- function(numbers, digits) sprintf("%g", signif(numbers, digits))

# Values and their errors, both cut at the error's second digit.
format_estimates <- function(values, errors, sign = "+") {
  text <- list(value = sprintf(paste0("%", sign, ".5g"), values), error = sprintf("%.2g", errors))
  plain <- which(errors > 1e-5 * pmax(abs(values), 1) & errors < 1e6)
  if (length(plain)) {
    place <- 1 - floor(log10(errors[plain]))
    decimals <- as.integer(pmax(0, place))
    text$value[plain] <- sprintf(paste0("%", sign, ".*f"), decimals, round(values[plain], place))
    text$error[plain] <- sprintf("%.*f", decimals, round(errors[plain], place))
  }
  text
}

# A function that writes positions with enough digits to tell the sorted `x` apart.
position_format <- function(axis, x) {
  step <- stats::median(diff(unique(x)))
  largest <- max(abs(x))
  digits <- min(17, max(6, 3 - floor(log10(step / largest)), ceiling(log10(largest + 1))))
  function(positions) {
    numbers <- as.double(positions)
    if (axis$kind == "POSIXct") return(format_times(numbers, axis, x, step))
    if (axis$kind == "Date") return(format(.Date(numbers)))
    if (is_on_calendar(numbers, axis$tsp)) return(format_calendar(numbers, axis$tsp[3]))
    text <- sprintf("%.*g", as.integer(digits), numbers)
    if (is_timed(axis)) paste(text, axis$units) else text
  }
}

format_times <- function(numbers, axis, x, step) {
  if (step < 1) {
    decimals <- min(6, ceiling(-log10(step) - 0.01) + 1)
    # format() cuts the seconds off, and does not round them.
    times <- as_positions(axis, numbers + 0.5 * 10^-decimals)
    return(format(times, sprintf("%%Y-%%m-%%d %%H:%%M:%%OS%d", decimals)))
  }
  layout <- if (all(x %% 60 == 0)) "%Y-%m-%d %H:%M" else "%Y-%m-%d %H:%M:%S"
  format(as_positions(axis, numbers), layout)
}

is_on_calendar <- function(numbers, tsp) {
  !is.null(tsp) && tsp[3] %in% c(4, 12) &&
    all(abs(numbers * tsp[3] - round(numbers * tsp[3])) < 1e-5)
}

format_calendar <- function(years, frequency) {
  steps <- round(years * frequency)
  parts <- if (frequency == 12) month.abb else paste0("Q", 1:4)
  paste(parts[steps %% frequency + 1], steps %/% frequency)
}

# The longest unit that fits into this many seconds, with its name.
time_unit <- function(seconds) {
  units <- c(second = 1, minute = 60, hour = 3600, day = 86400, year = unit_seconds[["years"]])
  units[pmax(1, findInterval(seconds, units))]
}

format_distances <- function(distances, digits = 4) {
  if (!inherits(distances, "difftime")) return(rounded(distances, digits))
  seconds <- as.double(distances, units = "secs")
  unit <- time_unit(1.001 * seconds) # a day that was found may be a little short
  count <- rounded(seconds / unit, digits)
  ifelse(seconds == 0, "0", paste0(count, " ", names(unit), ifelse(count == "1", "", "s")))
}

# The unit for slopes, which the sorted `x` spans twice: its length in units of x, with its name.
slope_unit <- function(axis, x) {
  if (!is_timed(axis)) return(c("unit of x" = 1))
  seconds <- unit_seconds[[axis$units]]
  time_unit(diff(range(x)) * seconds / 2) / seconds
}

# The lines of a table, from a named list of columns of text.
table_lines <- function(columns) {
  cells <- lapply(Map(c, names(columns), columns), format, justify = "right")
  paste0("  ", do.call(paste, c(unname(cells), sep = "   ")))
}
