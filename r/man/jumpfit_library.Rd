\name{jumpfit_library}
\alias{jumpfit_library}
\title{The C Library in Use}
\description{Describes the copy of libjumpfit that the package holds.}
\usage{
jumpfit_library()
}
\value{A list of its \code{version}, and the \code{kernel}: the instruction set that it uses here.}
\examples{
jumpfit_library()
}
