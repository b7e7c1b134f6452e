\name{plot.jumpfit}
\alias{plot.jumpfit}
\title{Plot a Series with its Jumps}
\description{
Draws the samples, the curve with its 95\% band, and each jump as a dashed line within its interval.
The largest jumps are labelled with their size and standard error. Outliers are crosses, or triangles
at the edge if they lie far off; the \code{idle_rows} are pale, and kinks are dotted lines. With a
cycle, the trend is drawn in black. With covariates, the samples are moved to the covariates' means.

The plot takes one panel in the data's coordinates, so it fits into any layout and can be drawn over.
}
\usage{
\method{plot}{jumpfit}(x, ..., detrend = FALSE, bins = NULL, probability = TRUE,
     xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL)
}
\arguments{
\item{x}{A result of \code{\link{jumpfit}} for one series.}
\item{...}{For the frame, such as \code{main}.}
\item{detrend}{Whether to take out the trend and the cycles, which leaves the jumps and the noise.}
\item{bins}{Draw the means of about this many bins, without the outliers, or with 0 every sample. By
  default over 20,000 samples are binned. No bin reaches across a jump.}
\item{probability}{Whether a strip at the bottom shows the probability of a jump in each gap, so that
  near misses are seen.}
\item{xlab, ylab, xlim, ylim}{As for \code{\link{plot.default}}.}
}
\value{\code{x}, invisibly.}
\examples{
plot(jumpfit(Nile), main = "The Nile at Aswan")
plot(jumpfit(log(UKDriverDeaths), period = 1), detrend = TRUE)
}
