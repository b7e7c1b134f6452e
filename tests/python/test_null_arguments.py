"""NULL for each pointer and zero for each size, in every function that the library exports.

The calls are made from the headers' prototypes, so a new function is tested at once, or fails here
until `Arguments` can supply it."""

import ctypes
import os
import re
import signal
import time
from ctypes import byref, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
OK, ARGUMENT, DATA, FORMAT = 0, 1, 2, 6
ROWS = 16


def read_prototypes():
    """{name: (result type, {parameter: type})}"""
    text = " ".join(header.read_text() for header in sorted(ROOT.glob("include/jumpfit/*.h")))
    pattern = r"^JUMPFIT_API\s+([^(;]*?)\s*\bjumpfit_(\w+)\(([^)]*)\);"
    return {
        name: (result, {word: kind for kind, word in re.findall(r"\s*([^,]*[ *])(\w+)", listed)})
        for result, name, listed in re.findall(pattern, text, re.MULTILINE)
    }


PROTOTYPES = read_prototypes()
TRAINERS = {"train", "train_labelled", "regressor_train", "forecaster_train"}

# "function:parameter" for each NULL that the headers allow.
MAY_BE_NULL = re.compile(
    r""".*:(weights|user_data) | (?!options_(set|unset|create)).*:options
    | (series_create|.*_many|.*_joint|spline_remove_jumps):x | stream_\w+:x
    | .*_export:values | .*_save_memory:bytes
    | (model_save.*|options_set_model):model | options_set_progress:progress""",
    re.VERBOSE,
)

SCALARS = {"size_t": c_size_t, "double": c_double, "uint64_t": c_uint64}
NUMBERS = {
    "count": ROWS,
    "rows": ROWS,
    "columns": 2,
    "channels": 2,
    "cells": 1,
    "input_count": 2,
    "steps": 2,
    "capacity": 1 << 16,
    "k": 0,
    "center": 7.5,
    "sigma": 4,
    "degree": 1,
    "derivative": 0,
    "level": 0.9,
    "side": 1,
    "sides": 0,
    "key": 51,
    "value": 2,
    "seed": 1,
    "height": 1,
    "noise": 0.1,
    "rate": 0.001,
}


def is_pointer(kind):
    return "*" in kind or kind.strip() in ("jumpfit_progress", "jumpfit_function")


@ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t, c_void_p, c_void_p)
def identity(x, count, values, user_data):
    ctypes.memmove(values, x, 8 * count)
    return 0


class Arguments:
    """Makes valid calls. The handles that they make are small, and are never freed."""

    def __init__(self, folder):
        self.library = ctypes.CDLL(os.environ["JUMPFIT_LIBRARY"])
        self.folder = folder
        self.kept = []
        self.handles = {}
        makers = {"series": "series_create", "detection": "detect", "spline": "fit"}
        makers |= {"batch": "fit_many", "joint": "fit_joint", "expansion": "expand_series"}
        makers |= {kind: f"{kind}_load" for kind in ("model", "regressor", "forecaster")}
        for kind, maker in makers.items():
            self.handles[kind] = self.make(maker)

    def call(self, name, arguments):
        function = self.library[f"jumpfit_{name}"]
        result = PROTOTYPES[name][0]
        function.restype = c_char_p if "char" in result else c_void_p if "*" in result else c_int
        function.restype = SCALARS.get(result, function.restype)
        return function(*arguments.values())

    def make(self, name):
        handle, arguments = c_void_p(), self.valid(name)
        arguments[list(arguments)[-1]] = byref(handle)
        assert self.call(name, arguments) == OK
        return handle

    def pointer(self, values):
        self.kept.append(np.array(values))
        return c_void_p(self.kept[-1].ctypes.data)

    def valid(self, name):
        listed = PROTOTYPES[name][1]
        arguments = {word: self.argument(name, word, kind) for word, kind in listed.items()}
        kind = name.split("_")[0]
        if name == "options_set_periods":
            arguments["count"] = c_size_t(2)
        if name.endswith("_import"):
            exported = self.valid(f"{kind}_export") | {"count": byref(arguments["count"])}
            assert self.call(f"{kind}_export", exported) == OK
            arguments["values"] = exported["values"]
        if name.endswith("_load_memory"):
            contents = self.stored(kind).read_bytes()
            arguments |= {"bytes": contents, "size": c_size_t(len(contents))}
        if name == "model_save_memory":  # NULL stands for the built-in model, which is large
            room = (ROOT / "lib" / "network" / "weights.safetensors").stat().st_size
            arguments |= {"bytes": ctypes.create_string_buffer(room), "capacity": c_size_t(room)}
        return arguments

    def stored(self, kind):
        return ROOT / "tests" / "models" / f"{kind.replace('model', 'detector')}-v1.safetensors"

    def options(self, name):
        options = self.make("options_create")
        for key, value in {51: 1, 52: 2, 54: 4, 55: 2}.items() if name in TRAINERS else ():
            assert self.library.jumpfit_options_set(options, key, c_double(value)) == OK
        return options

    def argument(self, name, word, kind):
        if name.endswith("_load_memory") and word == "size":
            return None
        if not is_pointer(kind):
            return SCALARS.get(kind.strip(), c_int)(NUMBERS[word])
        if kind.endswith("**"):
            return self.pointer([0])
        if "*const *" in kind:
            item = self.handles["series"] if word == "signals" else self.argument(name, word, "*")
            return self.pointer([item.value] * ROWS)
        if word == "options":
            return self.options(name)
        if word == "stream":  # a push changes it
            return self.make("stream_create")
        if word == "path":
            saves = name.endswith("_save")
            return bytes(self.folder / "saved" if saves else self.stored(name.split("_")[0]))
        if word in ("function", "progress"):
            return identity
        if "jumpfit_" in kind:
            return self.handles[word]
        if "size_t" in kind:
            return self.pointer([ROWS if word == "lengths" else 7] * ROWS)
        rising = np.arange(1.0, 1 << 14)
        return self.pointer(rising + (word == "y") * (9 * (rising > 8) + np.sin(rising**2)))


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    return Arguments(tmp_path_factory.mktemp("calls"))


def symbols(run, which):
    lines = run("nm", "-D", which, os.environ["JUMPFIT_LIBRARY"]).splitlines()
    return {line.split()[-1].split("@")[0] for line in lines}


def test_every_exported_function_is_tested(run):
    exported = {name for name in symbols(run, "--defined-only") if name.startswith("jumpfit_")}
    assert exported == {f"jumpfit_{name}" for name in PROTOTYPES}


def assert_keeps_running(call):
    """For a call that takes minutes: it must get past its checks without crashing or failing."""
    child = os.fork()
    if child == 0:
        os._exit(call())
    time.sleep(0.2)
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] in (OK, signal.SIGKILL)


@pytest.mark.parametrize("name", [n for n in PROTOTYPES if PROTOTYPES[n][0] == "jumpfit_status"])
def test_a_call_that_can_fail(calls, name):
    assert calls.call(name, calls.valid(name)) == OK, calls.call("error_message", {})
    for word, kind in PROTOTYPES[name][1].items():
        if word == "options" and name in TRAINERS:
            arguments = calls.valid(name) | {word: None}
            assert_keeps_running(lambda given=arguments: calls.call(name, given))
        elif is_pointer(kind):
            status = calls.call(name, calls.valid(name) | {word: None})
            if MAY_BE_NULL.fullmatch(f"{name}:{word}"):
                assert status == OK, word
            else:
                assert status == ARGUMENT, word
                assert calls.call("error_message", {}).decode() == f"{word} must not be NULL"
        elif kind.strip() == "size_t":
            status = calls.call(name, calls.valid(name) | {word: c_size_t(0)})
            assert status in (OK, ARGUMENT, DATA, FORMAT), word


@pytest.mark.parametrize("name", [n for n in PROTOTYPES if PROTOTYPES[n][0] == "jumpfit_status"])
def test_empty_arrays_may_be_null(calls, name):
    listed = PROTOTYPES[name][1]
    empty = {word: c_size_t(0) for word, kind in listed.items() if kind.strip() == "size_t"}
    empty |= {word: None for word, kind in listed.items() if re.search(r"(double|void) \*", kind)}
    assert calls.call(name, calls.valid(name) | empty) in (OK, ARGUMENT, DATA, FORMAT)


@pytest.mark.parametrize("name", [n for n in PROTOTYPES if PROTOTYPES[n][0] == "jumpfit_status"])
def test_a_failed_call_stores_null_for_its_handle(calls, name):
    *inputs, (output, kind) = PROTOTYPES[name][1].items()
    for word, given in inputs if kind.endswith("**") else ():
        if is_pointer(given) and not MAY_BE_NULL.fullmatch(f"{name}:{word}"):
            handle = c_void_p(1)
            status = calls.call(name, calls.valid(name) | {word: None, output: byref(handle)})
            assert status == OK or handle.value is None, word


# What these give for NULL is not "nothing": NULL stands for a default, or they take no handle.
DEFAULTS = {"kernel_name", "model_parameter_count", "version", "batch_message", "error_message"}


@pytest.mark.parametrize("name", [n for n in PROTOTYPES if PROTOTYPES[n][0] != "jumpfit_status"])
def test_an_accessor_or_destructor(calls, name):
    result, listed = PROTOTYPES[name]
    value = calls.call(name, {word: c_size_t(0) for word in listed})
    if name in DEFAULTS:
        assert value is not None
    elif result != "void":
        assert np.isnan(value) if result == "double" else not value


def test_the_library_cannot_print_exit_or_change_the_process(run):
    """Nor allocate in a way that the allocation tests do not intercept."""
    banned = r"""_*(v?f?printf|f?puts|putchar|perror|std(out|err)|abort|exit|assert_fail|setlocale
        |signal|sigaction|s?rand|chdir|umask|setenv|openblas_set_num_threads
        |realloc|aligned_alloc|posix_memalign|strndup|mmap)(_chk)?"""
    used = symbols(run, "--undefined-only")
    assert "calloc" in used
    if any("gcov" in name for name in run("nm", os.environ["JUMPFIT_LIBRARY"]).split()):
        pytest.skip("the coverage runtime prints")
    assert [name for name in used if re.fullmatch(banned, name, re.VERBOSE)] == []
