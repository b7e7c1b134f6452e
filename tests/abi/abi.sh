#!/bin/sh
# Compares the library and its headers with the released ABI, or records them as the new one.
# Additions pass. Usage, from the top folder: tests/abi/abi.sh check|record LIBRARY
set -eu
export LC_ALL=C
action=$1 library=$2
functions=tests/abi/functions.xml
declarations=tests/abi/declarations.txt

dump_functions() {
    abidw --headers-dir include --drop-private-types --exported-interfaces-only \
        --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-architecture \
        --type-id-style hash "$library"
}

# What abidiff misses: macros, the enumerations whose values are passed as doubles, and one opaque
# handle taking the place of another.
list_declarations() {
    {
        cc -E -dM -Iinclude include/jumpfit/jumpfit.h |
            sed -n 's/^#define \(JUMPFIT_[A-Z0-9_]*\) \(..*\)/\1 = \2/p'
        cc -E -P -Iinclude include/jumpfit/jumpfit.h | tr -s '\n ' ' ' |
            grep -o 'JUMPFIT_[A-Z0-9_]*[^,}]*'
        gcc -fsyntax-only -aux-info /dev/stdout -Iinclude -x c include/jumpfit/jumpfit.h |
            sed -n 's/.* extern \(.*jumpfit_.*\)/\1/p'
    } | sed 's/ *$//' | grep -Ev '^JUMPFIT_(API|LINKAGE|VERSION_MINOR|VERSION_PATCH) ' | sort
}

# Without types abidiff compares only the names of symbols, and says nothing about it.
if ! dump_functions | grep -q "<enumerator name='JUMPFIT_OK'"; then
    echo "$library has no debug information about its types; build it with -g." >&2
    exit 1
fi

case $action in
record)
    dump_functions >$functions
    list_declarations >$declarations
    ;;
check)
    abidiff --hd2 include --drop-private-types --exported-interfaces-only --no-added-syms \
        --no-architecture $functions "$library"
    changed=$(list_declarations | comm -23 $declarations -)
    if [ -n "$changed" ]; then
        printf 'These declarations have changed or are gone:\n%s\n' "$changed" >&2
        exit 1
    fi
    echo "The ABI is compatible with the baseline."
    ;;
*) echo "usage: $0 check|record LIBRARY" >&2 && exit 2 ;;
esac
