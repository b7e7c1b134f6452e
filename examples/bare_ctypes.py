"""Calls the C library with the standard library alone: a pattern for any language's FFI."""

import csv
import os
from ctypes import CDLL, POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path

library = CDLL(os.environ.get("JUMPFIT_LIBRARY", "libjumpfit.so.1"))


def declare(name, result, *arguments):
    function = library[f"jumpfit_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


Doubles, Made = POINTER(c_double), POINTER(c_void_p)
error_message = declare("error_message", c_char_p)
series_create = declare("series_create", c_int, Doubles, Doubles, Doubles, c_size_t, Made)
series_free = declare("series_free", None, c_void_p)
detect = declare("detect", c_int, c_void_p, c_void_p, Made)
jump_count = declare("detection_jump_count", c_size_t, c_void_p)
locations = declare("detection_locations", Doubles, c_void_p)
detection_free = declare("detection_free", None, c_void_p)

with open(Path(__file__).parent / "data" / "nile.csv") as file:
    rows = list(csv.DictReader(file))
x, y = ((c_double * len(rows))(*(float(row[name]) for row in rows)) for name in ("year", "flow"))

series, found = c_void_p(), c_void_p()
try:
    if series_create(x, y, None, len(rows), series) or detect(series, None, found):
        raise ValueError(error_message().decode())
    print("jumps at", locations(found)[: jump_count(found)])
finally:
    detection_free(found)
    series_free(series)
