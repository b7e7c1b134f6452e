# The curve of a fit, and the model generics that follow from it.

has_curve <- function(object) !is.null(object[["flat"]])

require_curve <- function(object) {
  if (!has_curve(object)) stop_argument("this result has no curve, since it came from fit = FALSE")
}

limit_sides <- c(right = 1L, left = -1L)

curve_values <- function(object, x, derivative = 0, side = "right", trend = FALSE) {
  checked(.Call(C_curve_values, list(
    flat = object$flat, x = x, derivative = derivative, side = limit_sides[[side]], trend = trend
  )))
}

curve_band <- function(object, x, level = 0.95) {
  checked(.Call(C_curve_band, list(flat = object$flat, x = x, level = level)))
}

predict.jumpfit <- function(object, newdata = NULL, interval = "none", level = 0.95,
                            derivative = 0, side = "right", type = "curve", ...) {
  refuse_others(...)
  require_curve(object)
  has_band <- as_choice(interval, "interval", c("none", "confidence")) == "confidence"
  is_trend <- as_choice(type, "type", c("curve", "trend")) == "trend"
  side <- as_choice(side, "side", names(limit_sides))
  if (!as_number(derivative, "derivative") %in% 0:3) {
    stop_argument("derivative is %g; it must be 0, 1, 2 or 3", derivative)
  }
  is_curve <- !is_trend && derivative == 0
  rows <- prediction_rows(object$samples, newdata)
  shift <- if (is_curve) covariate_part(object$effects, rows$covariates) else 0
  values <- curve_values(object, rows$x, derivative, side, is_trend) + shift
  if (!has_band) return(if (is.null(newdata)) like_y(values, object$samples) else values)
  if (!is_curve || side == "left") {
    stop_argument("only the curve has an interval: not its trend, derivatives or left limits")
  }
  band <- curve_band(object, rows$x, as_level(level)) + shift
  cbind(fit = values, lwr = band[, 1], upr = band[, 2])
}

prediction_rows <- function(samples, newdata) {
  if (is.null(newdata)) return(samples[c("x", "covariates")])
  rows <- if (has_columns(newdata)) {
    read_new_rows(samples, as.data.frame(newdata, optional = TRUE))
  } else {
    list(x = newdata)
  }
  rows$x <- as_numbers(samples$axis, rows$x, "newdata")
  rows
}

fitted.jumpfit <- function(object, ...) {
  require_curve(object)
  object$fitted
}

residuals.jumpfit <- function(object, ...) object$samples$y - fitted(object)

jump_names <- function(count) sprintf("jump%d", seq_len(count))

coef.jumpfit <- function(object, ...) {
  require_curve(object)
  stats::setNames(
    c(object$jumps$size, object$effects$value),
    c(jump_names(nrow(object$jumps)), object$effects$name)
  )
}

confint.jumpfit <- function(object, parm, level = 0.95, ...) {
  refuse_others(...)
  errors <- c(object$jumps$size_error, object$effects$error)
  chosen_rows(normal_intervals(coef(object), errors, level), parm)
}

normal_intervals <- function(values, errors, level) {
  tails <- (1 + c(-1, 1) * as_level(level)) / 2
  ends <- values + outer(errors, stats::qnorm(tails))
  percents <- format(100 * tails, trim = TRUE, scientific = FALSE, digits = 3)
  dimnames(ends) <- list(names(values), paste(percents, "%"))
  ends
}

chosen_rows <- function(ends, parm) {
  if (missing(parm)) return(ends)
  known <- if (is.character(parm)) rownames(ends) else seq_len(nrow(ends))
  unknown <- setdiff(parm, known)
  if (length(unknown)) stop_argument("there is no coefficient %s", described(unknown[1]))
  ends[parm, , drop = FALSE]
}
