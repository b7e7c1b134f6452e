"""Finds the jumps in noisy samples and fits the curve between them."""

from ._library import VERSION as _VERSION
from ._options import kernel_name

__version__ = _VERSION

__all__ = [
    "kernel_name",
]
