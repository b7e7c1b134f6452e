\name{predict.jumpfit}
\alias{predict.jumpfit}
\alias{fitted.jumpfit}
\alias{residuals.jumpfit}
\alias{coef.jumpfit}
\alias{confint.jumpfit}
\alias{as.data.frame.jumpfit}
\alias{print.jumpfit}
\alias{summary.jumpfit}
\alias{print.jumpfit_summary}
\title{The Curve, Coefficients and Tables of a Fit}
\description{
Methods for a result of \code{\link{jumpfit}}. \code{print} shows the first 20 jumps, and
\code{summary} all of them and the segments.
}
\usage{
\method{predict}{jumpfit}(object, newdata = NULL, interval = "none", level = 0.95,
        derivative = 0, side = "right", type = "curve", ...)
\method{fitted}{jumpfit}(object, ...)
\method{residuals}{jumpfit}(object, ...)
\method{coef}{jumpfit}(object, ...)
\method{confint}{jumpfit}(object, parm, level = 0.95, ...)
\method{as.data.frame}{jumpfit}(x, row.names = NULL, optional = FALSE, ..., rows = "jumps")
\method{summary}{jumpfit}(object, ...)
}
\arguments{
\item{object, x}{A result for one series.}
\item{newdata}{Positions, at which any covariates have their means. Or a data frame with the
  formula's variables; for a fit without a formula, with a column \code{x} and the covariates. By
  default the fit's own rows. Outside the data the trend goes on straight.}
\item{interval}{\code{"none"}, or \code{"confidence"} for the curve's pointwise band. That takes the
  jumps' positions as known, and leaves out the error of moving the covariates from their means.}
\item{level}{The confidence level.}
\item{derivative}{Its order, from 0 to 3.}
\item{side}{\code{"right"} or \code{"left"}: the limit to take exactly at a jump.}
\item{type}{\code{"curve"}, or \code{"trend"} for the curve without cycles and covariates.}
\item{parm}{Names or numbers of coefficients; by default all.}
\item{rows}{\code{"jumps"}, \code{"segments"} or \code{"samples"}.}
\item{row.names, optional}{As for \code{\link{as.data.frame}}.}
\item{...}{Unused.}
}
\value{
\code{predict} gives a vector, or with an interval a matrix of \code{fit}, \code{lwr} and \code{upr}.
\code{fitted} and \code{residuals} have a value for each row, and are a \code{ts} if y was one.

\code{coef} gives the jumps' sizes, named \code{jump1}, \code{jump2}, \dots, and then the covariates'
effects. \code{confint} gives normal intervals for these; those of the locations are in
\code{object$jumps}.

The table of samples has \code{x}, \code{y}, \code{fitted}, its 95\% band from \code{lower} to
\code{upper}, \code{corrected}, \code{outlier}, \code{gap_probability} and \code{idle}.
}
\examples{
f <- jumpfit(Nile)
summary(f)
confint(f)
predict(f, c(1890, 1950), interval = "confidence")
head(as.data.frame(f, rows = "samples"))
}
