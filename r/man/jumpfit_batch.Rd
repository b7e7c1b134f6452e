\name{jumpfit_batch}
\alias{jumpfit_batch}
\alias{as.data.frame.jumpfit_batch}
\alias{coef.jumpfit_batch}
\alias{confint.jumpfit_batch}
\alias{fitted.jumpfit_batch}
\alias{plot.jumpfit_batch}
\alias{predict.jumpfit_batch}
\alias{print.jumpfit_batch}
\alias{residuals.jumpfit_batch}
\alias{summary.jumpfit_batch}
\alias{jumpfit_joint}
\alias{as.data.frame.jumpfit_joint}
\alias{coef.jumpfit_joint}
\alias{confint.jumpfit_joint}
\alias{fitted.jumpfit_joint}
\alias{plot.jumpfit_joint}
\alias{predict.jumpfit_joint}
\alias{print.jumpfit_joint}
\alias{residuals.jumpfit_joint}
\alias{summary.jumpfit_joint}
\alias{[.jumpfit_batch}
\title{Many Series: Batches and Joint Searches}
\description{
Given a matrix or data frame with a series in each column, or a list of series, \code{\link{jumpfit}}
takes each on its own, as a batch. With \code{joint = TRUE} they are channels that share their jumps,
so that a jump too small for any one of them can be found. The work runs on threads, and the results
do not depend on their number.

x and \code{weights} are one vector for all the series, or a column or list entry for each; channels
must share their x. Covariates are one table for all. A formula has \code{cbind(a, b)} on its left.
}
\usage{
\method{as.data.frame}{jumpfit_batch}(x, row.names = NULL, optional = FALSE, ..., rows = "jumps")
\method{as.data.frame}{jumpfit_joint}(x, row.names = NULL, optional = FALSE, ..., rows = "jumps")
\method{plot}{jumpfit_batch}(x, ..., which = NULL)
\method{plot}{jumpfit_joint}(x, ..., which = NULL)
}
\arguments{
\item{x}{A batch or a joint result.}
\item{rows}{\code{"jumps"}, \code{"segments"} or \code{"samples"}, stacked under the series' names.
  For a joint result, \code{"jumps"} are the shared ones, with the number of \code{channels_hit},
  and \code{"channels"} has a row for each of them in each channel.}
\item{row.names, optional}{As for \code{\link{as.data.frame}}.}
\item{which}{Names or numbers of the series to plot; by default the first six.}
\item{...}{For \code{\link{plot.jumpfit}}.}
}
\value{
A \code{jumpfit_batch} is a named list of results. A series that the library cannot use has its error
condition as its item, and there is one warning, of class \code{jumpfit_batch_warning}. A column that
is not numbers fails the whole call.

A \code{jumpfit_joint} is a list of:
\item{jumps, any_probability, gap_probability, skipped}{As for one series, of the shared jumps.}
\item{channel_probabilities}{A row for each jump and a column for each channel: given the jump, the
  probability that it hits the channel.}
\item{sizes, size_errors}{Likewise, from a fit; \code{NA} where the channel cannot tell.}
\item{curves}{Each channel's own result, or \code{NULL} if it had too few samples to take part.
  With \code{fit = FALSE} this list is named \code{detections}.}

For both, \code{predict}, \code{fitted} and \code{residuals} give a column for each series, or a list
if their lengths differ or there are intervals. \code{coef} and \code{confint} give a list by series
for a batch, and for a joint result the matrix of sizes and their intervals.
}
\examples{
set.seed(1)
y <- outer(1:200 > 120, c(a = 1, b = -1, c = 0)) + rnorm(600, sd = 0.3)

batch <- jumpfit(y)
as.data.frame(batch)

joint <- jumpfit(y, joint = TRUE)
summary(joint)
plot(joint)
}
