#!/bin/sh
# Cross-compiles the library and its C tests for 64-bit ARM, and runs them under qemu:
# run.sh FOLDER [ARGUMENT OF "meson test"]...
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"
cd "$1"
shift
root=$PWD/root
libraries=$root/usr/lib/aarch64-linux-gnu

# apt works on a state of its own, so that the system need not learn a second architecture.
if [ ! -d root ]; then
    mkdir -p apt/lists/partial apt/archives/partial
    : >apt/status
    apt_for_arm() {
        apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
            -o Dir::State="$PWD/apt" -o Dir::State::status="$PWD/apt/status" \
            -o Dir::Cache="$PWD/apt" "$@"
    }
    apt_for_arm update || echo "apt-get update failed; trying the package lists at hand." >&2
    apt_for_arm install -y --download-only --no-install-recommends \
        libopenblas-dev liblapacke-dev libcjson-dev check
    for package in apt/archives/*.deb; do dpkg-deb --extract "$package" unpacked; done
    mv unpacked root
    # What update-alternatives would do.
    ln -s lapack-openblas.pc "$libraries/openblas-pthread/pkgconfig/lapack.pc"
    ln -s blas-openblas.pc "$libraries/openblas-pthread/pkgconfig/blas.pc"
fi

search=$libraries:$libraries/openblas-pthread
cat >cross.ini <<TEXT
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-cpu', 'cortex-a72', '-L', '$root', '-E', 'LD_LIBRARY_PATH=$search']

[built-in options]
c_link_args = ['-Wl,-rpath-link,$search']

[properties]
sys_root = '$root'
pkg_config_libdir = ['$libraries/pkgconfig', '$libraries/openblas-pthread/pkgconfig']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
TEXT
[ -f build/build.ninja ] || meson setup build "$source" --cross-file cross.ini -Dtests=enabled
# Emulated arithmetic is tens of times slower.
export CK_TIMEOUT_MULTIPLIER=10
meson test -C build --no-suite emulated --timeout-multiplier 10 --print-errorlogs "$@"
