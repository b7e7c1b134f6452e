# Checks of single arguments.

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

as_flag <- function(value, name) {
  if (!is.logical(value) || length(value) != 1 || is.na(value)) {
    stop_argument("%s is %s; it must be TRUE or FALSE", name, described(value))
  }
  value
}

as_number <- function(value, name) {
  if (!is.numeric(value) || length(value) != 1 || is.na(value)) {
    stop_argument("%s is %s; it must be one number", name, described(value))
  }
  as.double(value)
}

as_choice <- function(value, name, choices) {
  if (!is.character(value) || length(value) != 1 || !value %in% choices) {
    stop_argument("%s is %s; it must be one of %s", name, described(value), toString(choices))
  }
  value
}

as_level <- function(level) {
  level <- as_number(level, "level")
  if (level <= 0 || level >= 1) {
    stop_argument("level is %g; it must lie between 0 and 1, such as 0.95", level)
  }
  level
}

# A factor's codes and a date's days would pass as.double() unnoticed.
as_doubles <- function(values, name) {
  if (!is.numeric(values) && !is.logical(values)) {
    hint <- if (is.factor(values)) "; as.numeric(as.character()) reads a factor's labels" else ""
    stop_data("%s is of class %s; it must hold numbers%s", name, class(values)[1], hint)
  }
  require_vector(values, name)
  as.double(values)
}

require_vector <- function(values, name) {
  shape <- dim(values)
  if (!is.null(shape) && any(shape[-1] != 1)) {
    stop_data("%s has dimensions %s; it must be a vector", name, paste(shape, collapse = " x "))
  }
}

require_rows <- function(count, name, rows) {
  if (count != rows) stop_data("%s has %.0f values, but y has %.0f", name, count, rows)
}

# A method must accept `...`, where a misspelt argument would vanish.
refuse_others <- function(...) {
  if (...length()) {
    name <- names(list(...))[1] %||% ""
    stop_argument("unused argument%s", if (nzchar(name)) paste0(" ", quoted(name)) else "")
  }
}
