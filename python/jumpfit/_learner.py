"""What the trainable jump networks share: settings, saving, loading and pickling."""

from __future__ import annotations

import os
from typing import Any, ClassVar, TypeVar

from ._options import make_options
from ._storage import WeightsHandle

NETWORK_OPTIONS = ("seed", "steps", "batch_size", "learning_rate", "width", "depth", "gates")

_Learner = TypeVar("_Learner", bound="Learner")


class Learner:
    """Settings, and after `fit` or `load` the handle of a trained network."""

    _handle_class: ClassVar[type[WeightsHandle]]
    _option_names: ClassVar[tuple[str, ...]]

    def __init__(self, **settings: Any) -> None:
        make_options(settings, self._option_names)  # a bad setting fails here, not at `fit`
        self.settings = settings
        self._handle: WeightsHandle | None = None

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({settings})"

    @classmethod
    def load(cls: type[_Learner], path: str | os.PathLike[str]) -> _Learner:
        """Reads a safetensors file that `save` wrote. It holds the network, not the settings."""
        learner = cls()
        learner._handle = cls._handle_class.load(path)
        return learner

    @classmethod
    def from_bytes(cls: type[_Learner], contents: bytes) -> _Learner:
        """As `load`, from the file's contents."""
        learner = cls()
        learner._handle = cls._handle_class.from_bytes(contents)
        return learner

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces `path` atomically: on any failure an existing file stays whole."""
        self._trained().save(path)

    def to_bytes(self) -> bytes:
        """The contents of the file that `save` writes."""
        return self._trained().to_bytes()

    def _trained(self) -> WeightsHandle:
        if self._handle is None:
            raise ValueError(f"this {type(self).__name__} is not trained yet; call fit first")
        return self._handle
