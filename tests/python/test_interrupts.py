import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import jumpfit

NOISE = np.random.default_rng(0).normal(size=2_000_000)
LONG_CALLS = {
    "scan": lambda: jumpfit.fit(NOISE),
    "network": lambda: jumpfit.detect(NOISE, method="network"),
    "batch": lambda: jumpfit.fit_many(NOISE.reshape(-1, 200)),
    "channels": lambda: jumpfit.fit_joint(NOISE.reshape(-1, 200)),
    "training": lambda: jumpfit.train(steps=10**8, width=4, depth=3),
}


@pytest.fixture
def ctrl_c():
    """Python's usual handler, which a shell leaves out for programs in the background."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("call", LONG_CALLS)
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_cancels_the_c_call(call, capfd):
    def press_once_watched():
        while signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            if finished.wait(0.001):
                return
        os.kill(os.getpid(), signal.SIGINT)

    finished = threading.Event()
    threading.Thread(target=press_once_watched).start()
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            LONG_CALLS[call]()
    finally:
        finished.set()
    assert "cancelled" in str(raised.value.__context__)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert capfd.readouterr().err == ""


def test_an_exception_in_the_progress_function_comes_out():
    with pytest.raises(ZeroDivisionError):
        jumpfit.fit(NOISE, progress=lambda *_: 1 / 0)


def test_calls_work_off_the_main_thread():
    y = NOISE[:5000] + 9 * (np.arange(5000) > 1234)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(jumpfit.fit, [y, y]))
    assert results[0].jumps == results[1].jumps == jumpfit.fit(y).jumps
