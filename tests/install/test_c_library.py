"""The installed library, as C and C++ programs outside the checkout see it."""

import re

import pytest

STRICT = ("-Wall", "-Wextra", "-Werror", "-pedantic-errors")


def assert_finds_the_drop(outside, program):
    printed = outside(f"tail -n +2 data/nile.csv | cut -d, -f2 | {program}")
    assert re.fullmatch(r"jump after row 27: -[23]\d\d\S* \+- \S+\n", printed)


@pytest.mark.parametrize("compiler", ["cc -std=c99 -x c", "c++ -std=c++11 -x c++"])
def test_each_header_compiles_alone(run, root, prefix, compiler):
    headers = sorted((prefix / "include" / "jumpfit").iterdir())
    assert {h.name for h in headers} == {h.name for h in (root / "include/jumpfit").iterdir()}
    for header in headers:
        source = f"#include <jumpfit/{header.name}>\nint main(void) {{ return 0; }}\n"
        run(*compiler.split(), *STRICT, "-fsyntax-only", f"-I{prefix}/include", "-", input=source)


def test_the_exports_are_what_the_headers_declare(run, prefix, libdir):
    library = libdir / "libjumpfit.so"
    assert "[libjumpfit.so.1]" in run("readelf", "--dynamic", library)
    exported = {
        line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()
    }
    headers = "".join(header.read_text() for header in (prefix / "include/jumpfit").iterdir())
    declared = re.findall(r"^JUMPFIT_API[^(;]*\b(jumpfit_\w+)\(", headers, re.MULTILINE)
    assert exported == {"JUMPFIT_1", *(f"{name}@@JUMPFIT_1" for name in declared)}


def test_c(outside):
    outside("cc -std=c99 find_jumps.c $(pkg-config --cflags --libs jumpfit) -o find_jumps")
    assert_finds_the_drop(outside, "./find_jumps")


def test_the_sensor_loop(outside):
    outside("cc -std=c99 watch_sensor.c $(pkg-config --cflags --libs jumpfit) -o watch_sensor")
    alarm = r"tick 60[12]: jump of \+0\.[456]\d \+- 0\.0\d after row 599\n"
    assert re.fullmatch(
        alarm + r"level 21.5, or 21.0 without the jumps\n", outside("./watch_sensor")
    )


def test_cpp(outside):
    flags = " ".join(STRICT)
    outside(f"c++ -std=c++11 {flags} raii.cpp $(pkg-config --cflags --libs jumpfit) -o raii")
    size = re.fullmatch(r"step at 6: (\S+) \+- \S+\n", outside("./raii"))[1]
    assert float(size) == pytest.approx(2, abs=0.15)


def test_cmake(outside, prefix):
    outside(f"cmake -S cmake -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build")
    assert_finds_the_drop(outside, "env -u LD_LIBRARY_PATH build/find_jumps")


def test_cmake_checks_the_version(run, libdir, tmp_path):
    wanted = {"": 1, "1": 1, "1.0...<2": 1, "0.9...1.99": 1, "0.9": 0, "1.99": 0, "0.5...<1": 0}
    search = f"find_package(jumpfit {{}} QUIET PATHS {libdir}/cmake NO_DEFAULT_PATH)\n"
    report = 'message(STATUS "found ${jumpfit_FOUND}")\n'
    start = "cmake_minimum_required(VERSION 3.19)\nproject(probe NONE)\n"
    script = start + "".join(search.format(version) + report for version in wanted)
    (tmp_path / "CMakeLists.txt").write_text(script)
    found = re.findall(r"found (\d)", run("cmake", "-S", tmp_path, "-B", tmp_path / "build"))
    assert dict(zip(wanted, map(int, found))) == wanted


def test_static(outside):
    flags = "$(pkg-config --static --cflags --libs jumpfit | sed 's/-ljumpfit/-l:libjumpfit.a/')"
    outside(f"cc find_jumps.c {flags} -o find_jumps")
    assert "libjumpfit" not in outside("readelf --dynamic find_jumps")
    assert_finds_the_drop(outside, "./find_jumps")
