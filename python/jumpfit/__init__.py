"""Finds the jumps in noisy samples and fits the curve between them."""

from ._expansion import DerivativeJumps, Expansion, expand, expand_jump
from ._forecaster import Forecaster
from ._library import VERSION as _VERSION
from ._options import kernel_name
from ._regressor import JumpRegressor

__version__ = _VERSION

__all__ = [
    "DerivativeJumps",
    "Expansion",
    "Forecaster",
    "JumpRegressor",
    "expand",
    "expand_jump",
    "kernel_name",
]
