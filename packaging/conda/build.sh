# Builds one of the recipe's packages: build.sh library|python

# cJSON is one file. Inside libjumpfit, and hidden, it adds no package to depend on.
$CC $CFLAGS -fPIC -fvisibility=hidden -c cjson/cJSON.c -o cjson/cJSON.o
$AR rcs cjson/libcjson.a cjson/cJSON.o
cat >cjson/libcjson.pc <<TEXT
Name: libcjson
Description: cJSON, for this build alone
Version: 1
Cflags: -I$PWD/cjson
Libs: $PWD/cjson/libcjson.a
TEXT
cp cjson/LICENSE LICENSE.cJSON
export PKG_CONFIG_PATH="$PWD/cjson:$PREFIX/lib/pkgconfig"

case $1 in
library)
    meson setup build-conda --prefix="$PREFIX" --libdir=lib -Ddebug=false -Dtests=disabled
    meson install -C build-conda
    # The static library would need that cJSON.
    rm "$PREFIX/lib/libjumpfit.a"
    grep -v '\.private:' build-conda/packaging/jumpfit.pc >"$PREFIX/lib/pkgconfig/jumpfit.pc"
    ;;
python) "$PYTHON" -m pip install --no-deps --no-build-isolation . ;;
esac
