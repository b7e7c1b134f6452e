"""Progress reports, and Ctrl-C during a C call."""

from __future__ import annotations

import ctypes
import math
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import accumulate
from typing import Any, Union

from ._extras import require
from ._library import fallible
from ._options import Options

# False: silent. True: a progress bar. A function is called with (fraction, loss).
Progress = Union[bool, Callable[[float, float], object]]

_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_double, ctypes.c_double, ctypes.c_void_p)
_set_progress = fallible("jumpfit_options_set_progress", Options, _Callback, ctypes.c_void_p)


class Watch:
    """Lets Ctrl-C, or an exception in a callback, stop the C calls made in a `with` block.

    Python runs signal handlers only between its own instructions, which during a C call means
    inside the progress callback, and ctypes would print and drop an exception raised there. So
    exceptions are held in `error`, the callback cancels the call, and leaving the block raises
    them. Other callbacks should run through `hold` too.
    """

    def __init__(self, options: Options, progress: Progress = False) -> None:
        self.error: BaseException | None = None
        self._options = options
        self._progress = progress

    def __enter__(self) -> Watch:
        with ExitStack() as undo:
            if self._progress and not callable(self._progress):
                self._progress = _open_bar(undo)
            callback = _Callback(self._report)
            undo.callback(self._detach, callback)
            _set_progress(self._options, callback, None)
            if threading.current_thread() is threading.main_thread():
                self._hold_signals(undo)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._undo.close()
        error, self.error = self.error, None
        if error is not None:
            raise error from None

    def _detach(self, _callback: object) -> None:
        """Takes the callback only to keep it alive for as long as C knows it."""
        _set_progress(self._options, _Callback(0), None)

    def _hold_signals(self, undo: ExitStack) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM):
            handler = signal.getsignal(number)
            if callable(handler):
                undo.callback(signal.signal, number, handler)
                signal.signal(number, partial(self.hold, handler))

    def hold(self, function: Callable[..., object], *arguments: Any) -> None:
        try:
            function(*arguments)
        except BaseException as error:  # raised again by __exit__
            self.error = error

    def _report(self, fraction: float, loss: float, _user_data: object) -> bool:
        if callable(self._progress) and self.error is None:
            self.hold(self._progress, fraction, loss)
        return self.error is not None


def in_parts(progress: Progress, sizes: list[int], undo: ExitStack) -> list[Progress]:
    """One report that rises through several calls of these sizes."""
    if not progress or len(sizes) == 1:
        return [progress] * len(sizes)
    report = progress if callable(progress) else _open_bar(undo)
    total = sum(sizes)

    def advance(end: int, size: int, fraction: float, loss: float) -> None:
        report((end - size * (1 - fraction)) / total, loss)

    return [partial(advance, end, size) for end, size in zip(accumulate(sizes), sizes)]


def _open_bar(undo: ExitStack) -> Callable[[float, float], None]:
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    tqdm = require("tqdm.auto", "a progress bar").tqdm
    bar = undo.enter_context(tqdm(total=1000, bar_format=layout))

    def advance(fraction: float, loss: float) -> None:
        if not math.isnan(loss):
            bar.set_postfix_str(f"loss {loss:.4g}", refresh=False)
        bar.update(round(fraction * bar.total) - bar.n)

    return advance
