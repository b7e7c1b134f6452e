#!/bin/sh
# Cross-compiles the kernel comparison and runs it under qemu: compare_neon.sh ROOT KERNEL SOURCE...
set -eu
for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
    command -v $tool >/dev/null || { echo "$tool is missing" && exit 77; }
done
root=$1 kernel=$2
shift 2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
compile() {
    aarch64-linux-gnu-gcc -std=c11 -O2 -Wall -Werror -D_XOPEN_SOURCE=700 \
        -I"$root/include" -I"$root/lib" "$@"
}
compile -c "$kernel" -DJF_ISA=portable -o "$folder/portable.o"
compile -c "$kernel" -DJF_ISA=compared -DJF_ISA_NEON -o "$folder/neon.o"
compile -static "$@" "$folder/portable.o" "$folder/neon.o" -lm -o "$folder/compare"
qemu-aarch64 "$folder/compare"
