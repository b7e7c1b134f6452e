# Errors, from this package and from the library, as classed conditions.

# In the order of jumpfit_status.
error_kinds <- c("argument", "data", "limit", "memory", "file", "format", "numeric", "cancelled")

new_error <- function(kind, message) {
  errorCondition(message, class = c(sprintf("jumpfit_%s_error", kind), "jumpfit_error"))
}

stop_argument <- function(...) stop(new_error("argument", sprintf(...)))

stop_data <- function(...) stop(new_error("data", sprintf(...)))

is_failure <- function(result) inherits(result, "jumpfit_failure")

# The result of a .Call, unless that failed. Further arguments are for library_error().
checked <- function(result, ...) {
  if (is_failure(result)) stop(library_error(result, ...))
  result
}

# The library counts from 0, and knows neither names nor dates.
library_error <- function(failure, axis = NULL, covariates = NULL, channels = NULL) {
  message <- failure$message
  prefix <- regmatches(message, regexpr("^channel \\d+: ", message))
  message <- sub("^channel \\d+: ", "", message)
  message <- sub("^(x|y|weight) (\\d+) is", "\\1 of row \\2 is", message)
  message <- rewrite_number(message, "\\brow ", function(row) sprintf("%.0f", row))
  message <- rewrite_number(message, "^covariate ", function(k) quoted(covariates[k]))
  message <- sub("NaN marks", "NA marks", message, fixed = TRUE)
  if (is_timed(axis) && grepl("^periods? |^positions? [-0-9]|goes back", message)) {
    since <- if (axis$kind == "difftime") "" else " from 1970"
    message <- sprintf("%s; here x counts %s%s", message, axis$units, since)
  }
  if (length(prefix)) {
    message <- paste0(rewrite_number(prefix, "^channel ", function(k) quoted(channels[k])), message)
  }
  new_error(error_kinds[failure$status], message)
}

# Replaces the number after `before` by what `rewrite` makes of it, counted from 1.
rewrite_number <- function(message, before, rewrite) {
  found <- regexpr(paste0(before, "\\K\\d+"), message, perl = TRUE)
  if (found > 0) regmatches(message, found) <- rewrite(as.numeric(regmatches(message, found)) + 1)
  message
}

quoted <- function(text) encodeString(text, quote = "\"")

# A value, briefly, for an error message.
described <- function(value) {
  if (is.atomic(value) && length(value) == 1 && !is.object(value)) return(deparse(value)[1])
  if (is.null(value)) return("NULL")
  sprintf("of class %s and length %.0f", class(value)[1], length(value))
}
