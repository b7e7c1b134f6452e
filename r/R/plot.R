# Plots in base graphics. One series takes one panel and leaves par() alone, so that it fits into
# any layout and can be drawn over.

colours <- c(sample = "#555555", idle = "#BBBBBB", curve = "#0072B2", jump = "#D55E00")
most_labels <- 12
most_points <- 20000
strip_share <- 0.14 # of the panel's height, for the gaps' probabilities

pale <- function(colour, alpha = 0.2) grDevices::adjustcolor(colours[[colour]], alpha)

plot.jumpfit <- function(x, ..., detrend = FALSE, bins = NULL, probability = TRUE, xlab = NULL,
                         ylab = NULL, xlim = NULL, ylim = NULL) {
  if (as_flag(detrend, "detrend")) require_curve(x)
  samples <- x$samples
  points <- plotted_points(x, detrend, bins)
  if (!is.null(xlim)) xlim <- as_numbers(samples$axis, xlim, "xlim")
  xlim <- xlim %||% range(sorted_x(samples))
  pieces <- if (has_curve(x)) curve_pieces(x, range(xlim), detrend)
  ylim <- ylim %||% value_range(points[points$x >= min(xlim) & points$x <= max(xlim), ], pieces)
  strip <- if (as_flag(probability, "probability")) strip_share * diff(ylim) else 0
  open_panel(
    samples$axis, xlim, ylim, strip, ...,
    xlab = xlab %||% samples$labels[["x"]],
    ylab = ylab %||% paste0(samples$labels[["y"]], if (detrend) ", detrended")
  )
  draw_intervals(x$jumps)
  draw_points(points, ylim)
  for (piece in pieces) draw_piece(piece)
  draw_jumps(x)
  if (probability) draw_probabilities(x, 0.8 * strip)
  graphics::box()
  invisible(x)
}

# The strip lies below the data, where the y axis has no ticks.
open_panel <- function(axis, xlim, ylim, strip, ..., log = "", axes = TRUE, yaxt = "s") {
  if (nzchar(log)) stop_argument("log axes are not supported; fit the logarithms instead")
  graphics::plot(
    as_positions(axis, xlim), ylim - c(strip, 0),
    type = "n", xlim = xlim, ylim = ylim - c(strip, 0), axes = axes, yaxt = "n", ...
  )
  ticks <- graphics::axTicks(2)
  if (axes) graphics::axis(2, ticks[(ticks - ylim[1]) / diff(ylim) > -0.04], yaxt = yaxt)
}

# The usable samples at the covariates' means, each with its kind.
plotted_points <- function(object, detrend, bins) {
  samples <- object$samples
  y <- samples$y
  if (has_curve(object)) y <- y - covariate_part(object$effects, samples$covariates)
  if (detrend) y <- y - drift(object, samples$x)
  kind <- rep("sample", length(y))
  kind[object$idle_rows] <- "idle"
  kind[object$outliers] <- "outlier"
  points <- data.frame(x = samples$x, y = y, kind = kind)[usable_rows(samples), ]
  bins <- as_number(bins %||% if (nrow(points) > most_points) 1000 else 0, "bins")
  if (bins < 1) return(points)
  binned_means(points[points$kind == "sample", ], bins, as.double(object$jumps$location))
}

# The curve less its jumps: the trend and the cycles.
drift <- function(object, x) {
  checked(.Call(C_remove_jumps, list(flat = object$flat, x = x, y = curve_values(object, x))))
}

# No bin reaches across a jump.
binned_means <- function(points, bins, locations) {
  edges <- seq(min(points$x), max(points$x), length.out = bins + 1)
  bin <- findInterval(points$x, sort(c(edges, locations)), rightmost.closed = TRUE)
  sums <- rowsum(cbind(points$x, points$y, 1), bin)
  data.frame(x = sums[, 1] / sums[, 3], y = sums[, 2] / sums[, 3], kind = "sample")
}

# For each segment in view, the curve and its band on a grid that follows the fastest cycle.
curve_pieces <- function(object, view, detrend) {
  ends <- range(sorted_x(object$samples))
  ends <- c(ends[1], as.double(object$jumps$location), ends[2])
  turns <- diff(view) / min(Inf, as.double(object$cycles$period))
  frame <- grDevices::extendrange(view)
  grid <- seq(frame[1], frame[2], length.out = min(max(1000, 30 * turns), 50000))
  x <- sort(c(grid[grid > ends[1] & grid < max(ends)], ends[-length(ends)]))
  segment <- c(findInterval(x, ends), seq_along(ends[-1]))
  # Each piece stops just short of the next jump, where the curve still has its left limit.
  x <- c(x, ends[-1] - pmax(1e-9 * diff(ends), 2 * .Machine$double.eps * abs(ends[-1])))
  values <- cbind(curve_values(object, x), curve_band(object, x))
  if (detrend) values <- values - drift(object, x)
  table <- data.frame(x = x, y = values[, 1], lower = values[, 2], upper = values[, 3])
  if (nrow(object$cycles) && !detrend) table$trend <- curve_values(object, x, trend = TRUE)
  table$is_in_view <- x >= view[1] & x <= view[2]
  split(table, segment)
}

# Outliers far from everything else do not stretch the axis.
value_range <- function(points, pieces) {
  curve <- unlist(lapply(pieces, function(piece) piece$y[piece$is_in_view]))
  values <- c(points$y[points$kind != "outlier"], curve)
  if (!length(values)) stop_argument("there are no samples within xlim")
  bulk <- range(values)
  if (bulk[1] == bulk[2]) return(bulk + c(-1, 1) * max(1, abs(bulk[1]) / 10))
  ends <- range(bulk, points$y[abs(points$y - mean(bulk)) < diff(bulk)])
  ends + c(0, 0.05 * diff(ends)) # room for the labels
}

draw_intervals <- function(jumps) {
  if (!nrow(jumps)) return()
  frame <- graphics::par("usr")
  graphics::rect(
    as.double(jumps$interval_start), frame[3], as.double(jumps$interval_end), frame[4],
    col = pale("jump", 0.15), border = NA
  )
}

draw_points <- function(points, ylim) {
  size <- if (nrow(points) > 1000) 0.4 else 0.8
  for (kind in c("idle", "sample")) {
    own <- points[points$kind == kind, ]
    graphics::points(own$x, own$y, pch = 16, cex = size, col = pale(kind, 0.75))
  }
  outliers <- points[points$kind == "outlier", ]
  shown <- pmin(pmax(outliers$y, min(ylim)), max(ylim))
  down_cross_up <- c(6, 4, 2)
  symbols <- down_cross_up[sign(outliers$y - shown) + 2]
  graphics::points(outliers$x, shown, pch = symbols, cex = 0.8, col = colours[["jump"]])
}

draw_piece <- function(piece) {
  graphics::polygon(
    c(piece$x, rev(piece$x)), c(piece$lower, rev(piece$upper)),
    col = pale("curve"), border = NA
  )
  has_trend <- !is.null(piece$trend)
  graphics::lines(piece$x, piece$y, col = colours[["curve"]], lwd = if (has_trend) 1 else 2)
  if (has_trend) graphics::lines(piece$x, piece$trend, lwd = 2)
}

draw_jumps <- function(object) {
  jumps <- object$jumps
  x <- as.double(jumps$location)
  graphics::abline(v = x, col = colours[["jump"]], lty = 2)
  graphics::abline(v = as.double(object$kinks$location), col = colours[["curve"]], lty = 3)
  if (!has_curve(object)) return()
  frame <- graphics::par("usr")
  sizes <- format_estimates(jumps$size, jumps$size_error)
  text <- sprintf(" %s \u00b1 %s ", sizes$value, sizes$error)
  width <- abs(graphics::strwidth(text, cex = 0.8))
  start <- ifelse(x + width > frame[2], x - width, x)
  # The largest jumps are labelled first, and no label covers another.
  labelled <- integer()
  for (k in order(-abs(jumps$size))) {
    covers <- start[k] < start[labelled] + width[labelled] & start[labelled] < start[k] + width[k]
    if (length(labelled) == most_labels) break
    if (x[k] < frame[1] || x[k] > frame[2] || any(covers)) next
    graphics::text(start[k], frame[4], text[k], adj = c(0, 1.5), cex = 0.8, col = colours[["jump"]])
    labelled <- c(labelled, k)
  }
}

draw_probabilities <- function(object, height) {
  x <- sorted_x(object$samples)
  rows <- which(object$gap_probability > 0.005)
  bottom <- graphics::par("usr")[3]
  graphics::abline(h = bottom + height, col = colours[["idle"]], lwd = 0.5)
  if (length(rows)) {
    left <- object$samples$x[rows]
    graphics::rect(
      left, bottom, x[findInterval(left, x) + 1], bottom + height * object$gap_probability[rows],
      col = colours[["jump"]], border = colours[["jump"]]
    )
  }
  graphics::axis(4, bottom + c(0, height), 0:1, las = 1, cex.axis = 0.7, mgp = c(3, 0.6, 0))
  graphics::text(
    graphics::par("usr")[2], bottom + height / 2, "P(jump) ",
    adj = 1, cex = 0.7, col = colours[["sample"]]
  )
}

plot.jumpfit_batch <- function(x, ..., which = NULL) {
  results <- results_among(if (is.null(which)) x else unclass(x)[which])
  if (!length(results)) stop_argument("none of these series has a result to plot")
  if (is.null(which) && length(results) > 6) {
    message(sprintf("Plotting the first 6 of %d series; `which` picks others.", length(results)))
    results <- results[1:6]
  }
  layout <- if (length(results) <= 3) c(length(results), 1) else grDevices::n2mfrow(length(results))
  before <- graphics::par(c("mfrow", "cex", "mex", "mar", "mgp"))
  on.exit(graphics::par(before))
  graphics::par(mfrow = layout, mar = c(3.5, 3.5, 1.5, 2), mgp = c(2.2, 0.7, 0))
  for (result in results) plot(result, ...)
  invisible(x)
}

plot.jumpfit_joint <- function(x, ..., which = NULL) {
  plot.jumpfit_batch(channels_of(x), ..., which = which)
  invisible(x)
}
