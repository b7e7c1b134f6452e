\name{jumpfit}
\alias{jumpfit}
\alias{jumpfit.default}
\alias{jumpfit.formula}
\title{Find the Jumps in a Series and Fit the Curve Between Them}
\description{
Finds any number of jumps, or none, and tells them from outliers, drift, cycles and correlated
noise. No setting is required.
}
\usage{
jumpfit(x, ...)

\method{jumpfit}{default}(x, y, ..., weights = NULL, covariates = NULL, joint = FALSE,
        fit = TRUE, progress = FALSE)

\method{jumpfit}{formula}(x, data = NULL, ..., weights = NULL, covariates = NULL,
        joint = FALSE, fit = TRUE, progress = FALSE)
}
\arguments{
\item{x}{Positions: numbers, \code{Date}, \code{POSIXct} or \code{difftime}, which may be uneven,
  unsorted or tied. Without \code{y} it is the series itself, whose positions are the times of a
  \code{ts} and otherwise 1, 2, \dots. Or a formula \code{y ~ x + z}, whose first term is x and
  whose further terms are covariates; \code{y ~ 1} has no x.}
\item{y}{Numbers or logicals. A matrix, data frame or list is \link[=jumpfit_batch]{many series}. A
  row with \code{NA} in x, y or a covariate is skipped, and keeps its number.}
\item{data}{A data frame with the formula's variables and the weights.}
\item{...}{Settings, by their full names; see below. \code{NULL} means the default.}
\item{weights}{Proportional to 1 / variance; 0 skips a row.}
\item{covariates}{Other variables that y depends on linearly: a vector, a matrix, a data frame or a
  list of columns. Factors, text and logicals are coded as by \code{\link{lm}}. With a formula, write
  them as terms instead.}
\item{joint}{Whether the columns of y are channels that share their jumps.}
\item{fit}{\code{FALSE} only finds the jumps, without a curve or sizes.}
\item{progress}{\code{TRUE} for a bar, or a function of the fraction done, which is only a rough
  guide to the time. An error in it stops the work, as an interrupt does.}
}
\section{Settings}{
A setting that the method cannot honour is refused.
\describe{
\item{\code{method}}{\code{"scan"}, the default, finds any number of jumps; \code{"network"},
  \code{"signature"} and \code{"filter"} find one.}
\item{\code{count}, \code{max_count}}{Exactly, or at most, this many jumps.}
\item{\code{sensitivity}}{Report jumps more probable than 1 minus this; 0.5 by default.}
\item{\code{min_size}, \code{min_relative_size}}{The smallest jump to report, in units of y or as a
  share of the level before it.}
\item{\code{min_distance}}{The smallest distance between reported jumps.}
\item{\code{min_duration}}{Leave out excursions that are back sooner than this distance.}
\item{\code{min_run}}{A run of this many samples is a level, and not outliers; 4 by default.}
\item{\code{max_width}}{A rise over up to this distance is a jump; about four samples by default.}
\item{\code{outliers}}{\code{"ignore"}, the default, or \code{"keep"}, which lets them count in the
  curve and the sizes.}
\item{\code{direction}}{\code{"both"}, the default, \code{"up"} or \code{"down"}.}
\item{\code{kinks}}{\code{TRUE} also reports breaks of the slope.}
\item{\code{at}, \code{search}}{Known positions; a sample exactly at one lies to its right. Others
  are sought only with \code{search = TRUE}.}
\item{\code{noise}}{Its standard deviation at weight 1, if known.}
\item{\code{trend}}{Between jumps: \code{"smooth"}, the default, \code{"linear"},
  \code{"common-slope"} (one slope through all pieces) or \code{"flat"}.}
\item{\code{period}}{The length of a cycle of any shape, or up to eight of them. Other cycles are
  still found; \code{FALSE} looks for none.}
\item{\code{smoothing}}{A distance: detail with a wavelength below about six times this is smoothed
  away. By default it is chosen from the data.}
\item{\code{lambda_left}, \code{lambda_right}}{Together, fit exactly one jump, with a spline of its
  own on each side, and these penalties on its second differences.}
\item{\code{model}, \code{float32}}{For the network: a model file's path or bytes, and whether to
  run it in float32 instead of 8 bits.}
\item{\code{kernel}}{The instruction set: \code{"best"}, \code{"portable"}, \code{"avx2"},
  \code{"avx512-vnni"} or \code{"neon"}.}
\item{\code{threads}}{For many series; one per core by default. One series uses one thread.}
}
}
\section{Times}{
Positions come back in the class and time zone of x, and distances as \code{difftime}. A jump between
two days lies at noon of the first, which a \code{Date} holds but does not print. Slopes and
derivatives are per day for a \code{Date}, and per second for a \code{POSIXct}.

Distances must then be \code{difftime}, or text such as \code{"90 mins"} or \code{"1 year"}, in
seconds, minutes, hours, days, weeks, months, quarters or years. They measure elapsed time: a day has
24 hours, and months and years are the calendar's mean ones. Positions may be text such as
\code{"2011-03-11 14:46"}, which is read in the zone of x.

A \code{ts} has plain numbers as x, in its own unit of time: the annual cycle of monthly data has
\code{period = 1}. Its frequency does not force a cycle on the curve, but a square wave with that
period counts as a cycle and not as jumps.
}
\section{Errors}{
Errors have the class \code{jumpfit_error}, and one of \code{jumpfit_argument_error},
\code{jumpfit_data_error}, \code{jumpfit_limit_error}, \code{jumpfit_memory_error},
\code{jumpfit_file_error}, \code{jumpfit_format_error} and \code{jumpfit_numeric_error}.
}
\value{
For one series, a plain list of class \code{jumpfit}, which has \link[=predict.jumpfit]{methods} and
a \link[=plot.jumpfit]{plot}, and survives \code{\link{saveRDS}}. Rows count from 1.
\item{jumps}{A data frame in order of x: \code{index} (the row of the last sample on the left),
  \code{location}, its 95\% interval from \code{interval_start} to \code{interval_end},
  \code{probability}, \code{width} (its size over its steepest slope, or 0 if it is made between two
  neighbouring samples) and \code{given} (whether it came from
  \code{at}). A fit adds \code{size}, \code{size_error}, the limits \code{left} and \code{right},
  \code{relative_size} and \code{lasting} (the part of the size that stays).}
\item{kinks}{A data frame of \code{location} and \code{probability}.}
\item{any_probability}{That the series has any jump, reported or not. With \code{at} and no
  \code{search}, that it has one at any of those positions; 1 for the methods that find one jump.}
\item{gap_probability}{For each row, of a jump between it and the next larger x.}
\item{outliers, skipped}{The rows set aside as outliers; the number of rows skipped.}
\item{idle_rows, idle_count}{The rows that brought no news and carried no weight, and their number:
  held, filled, stuck or interpolated readings, and missing codes such as -999.}
\item{noise}{The typical standard deviation of the noise.}
A fit also has:
\item{segments}{A data frame of the stretches between jumps: \code{start}, \code{end}, \code{rows},
  and the trend's mean \code{level} and \code{slope} with \code{level_error} and \code{slope_error}.}
\item{cycles}{A data frame of \code{period} and \code{amplitude}, strongest first.}
\item{effects}{A data frame of each covariate's \code{name}, \code{value} per unit, \code{error} and
  \code{mean}. Limits and segments hold at these means.}
\item{fitted, corrected}{The curve at each row, and y without what the jumps added to it. After a dip
  that decays, or an outage, \code{corrected} is back on the data.}
\item{smoothing}{What was used; pass it on to smooth another series alike.}
}
\seealso{\code{\link{jumpfit_stream}} for a live feed.}
\examples{
f <- jumpfit(Nile)
f
plot(f)

# The seat-belt law of February 1983, allowing for the price of petrol
belts <- data.frame(Seatbelts, year = time(Seatbelts))
jumpfit(log(drivers) ~ year + log(PetrolPrice), belts, at = 1983 + 1 / 12, period = 1)

# A station that moves steadily, with one logged offset and one unknown
set.seed(1)
day <- seq(as.Date("2018-01-01"), as.Date("2023-12-31"), "day")
east <- 3 * seq_along(day) / 365.25 + rnorm(length(day)) +
  6 * (day >= "2019-06-12") - 8 * (day >= "2022-02-03")
jumpfit(day, east, at = "2019-06-12", search = TRUE, trend = "common-slope")

tryCatch(jumpfit(1:3), jumpfit_data_error = conditionMessage)
}
