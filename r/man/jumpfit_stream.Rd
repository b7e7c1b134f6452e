\name{jumpfit_stream}
\alias{jumpfit_stream}
\alias{jumpfit_push}
\alias{print.jumpfit_stream}
\title{Watch a Live Feed for Jumps}
\description{
A stream takes samples as they come, in fixed memory, and raises an alarm within a few samples of a
jump. The alarms do not depend on how the samples are split into pushes. For a finished series
\code{\link{jumpfit}} does better, because it sees both sides of every jump.
}
\usage{
jumpfit_stream(...)

jumpfit_push(stream, y, x = NULL, weights = NULL)
}
\arguments{
\item{...}{Settings: \code{false_alarms}, the rate per sample to aim for, from 1e-12 to 0.01 and
  1e-4 by default; and \code{min_size}, \code{direction}, \code{noise}, \code{kernel} and one
  \code{period}, as for \code{\link{jumpfit}}. With a period the stream is silent for the first two.}
\item{stream}{From \code{jumpfit_stream}. The push changes it in place; after an error or an interrupt
  it has taken nothing of that push.}
\item{y}{One sample or many. \code{NA} is missing, but counts as a row.}
\item{x}{Numbers, dates or durations that never go back, in every push or in none. By default the
  times of a \code{ts}, and otherwise the rows.}
\item{weights}{Proportional to 1 / variance; 0 skips a row.}
}
\value{
\code{jumpfit_push} gives a data frame with a row for each alarm: \code{index} (the last row before
the jump), \code{location}, \code{raised} (the row that raised it), \code{size}, \code{size_error} and
\code{probability}. Rows count from 1 at the first push.

\code{jumpfit_stream} gives an environment, so assigning it makes no copy. After
\code{\link{saveRDS}} it goes on exactly as the original would. Read from it:
\item{level, level_error}{The level now, with its jumps and without its cycle.}
\item{offset}{The sum of the jumps that raised alarms; subtract it to correct the feed.}
\item{probability}{That a jump has just happened.}
\item{noise, rows}{The standard deviation of the noise at weight 1, and the rows so far.}
}
\examples{
set.seed(1)
feed <- rnorm(1000, 20 + 0.8 * (1:1000 > 600), 0.1)

stream <- jumpfit_stream(min_size = 0.5)
for (value in feed) {
  alarms <- jumpfit_push(stream, value)
  if (nrow(alarms)) print(alarms)
}
stream$offset
}
