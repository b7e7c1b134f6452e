#!/bin/sh
# R CMD check and lintr on the tarball in a folder: check.sh FOLDER
set -eu
package=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"

# An empty repository keeps the check from asking CRAN for its list of packages.
mkdir -p repository/src/contrib
: >repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$PWD/repository'))" >profile.R
R_PROFILE_USER=$PWD/profile.R _R_CHECK_TESTS_NLINES_=0 R CMD check --no-manual jumpfit_*.tar.gz
# A warning alone does not change the check's exit status.
if grep '^Status:.*WARNING' jumpfit.Rcheck/00check.log; then exit 1; fi

# lintr learns the package's own names from the copy that the check installed.
export R_LIBS="$PWD/jumpfit.Rcheck"
cd "$package"
Rscript -e 'lints <- lintr::lint_dir(); print(lints); quit(status = length(lints) > 0)'
