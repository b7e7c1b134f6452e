#!/bin/sh
# Writes the package's source tarball, with the library's sources in it: tarball.sh FOLDER
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

cp -R "$root/r" "$stage/jumpfit"
library=$stage/jumpfit/src/libjumpfit
mkdir -p "$library" "$1"
# All that the library's Meson files read, with the tests disabled.
(cd "$root" && tar -cf - LICENSE meson.build meson_options.txt include lib packaging/meson.build \
    packaging/jumpfit.pc.in packaging/cmake examples/meson.build examples/*.c) |
    tar -xf - -C "$library"

cd "$1"
rm -f jumpfit_*.tar.gz
R CMD build --no-manual "$stage/jumpfit"
