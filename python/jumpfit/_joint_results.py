"""The results of a joint search: the shared jumps, and each channel's part in them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from ctypes import c_size_t, c_void_p
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _joint_report
from ._arrays import Floats, copy_from
from ._by_channel import ByChannel
from ._channels import Channels
from ._curve import Curve, SplineHandle
from ._detection import Detection, DetectionHandle, Place
from ._extras import require
from ._library import Function, declare
from ._options import choose
from ._storage import ResultHandle

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class JointHandle(ResultHandle, kind="joint"):
    pass


def _accessor(name: str, *arguments: Any) -> Function:
    return declare(f"jumpfit_joint_{name}", c_void_p, JointHandle, *arguments)


_shared_detection = _accessor("detection")
_channel_detection = _accessor("channel_detection", c_size_t)
_channel_spline = _accessor("channel_spline", c_size_t)
_PROBABILITIES = {"channel_probability": _accessor("channel_probabilities")}
_SIZES = {"size": _accessor("sizes"), "size_error": _accessor("size_errors")}


@dataclass(frozen=True, eq=False)
class JointJump(Place):
    """A jump that channels share. Its arrays have an entry for each channel."""

    width: Any  # the largest among the channels
    given: bool
    channel_probabilities: Floats  # given the jump, that it hits the channel

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JointJump) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        values = (getattr(self, field.name) for field in fields(self))
        return tuple(one.tobytes() if isinstance(one, np.ndarray) else one for one in values)


@dataclass(frozen=True, eq=False)
class FittedJointJump(JointJump):
    """A shared jump with its size in each channel, or NaN where the channel cannot tell."""

    sizes: Floats
    size_errors: Floats


class JointDetection:
    """What `detect_joint` found. It prints as a table, and pickles."""

    _TABLES: ClassVar[tuple[str, ...]] = ("jumps", "channels", "samples")
    _PER_CHANNEL: ClassVar[dict[str, Function]] = _PROBABILITIES

    def __init__(self, handle: JointHandle, channels: Channels) -> None:
        self._joint = handle
        self._channels = channels

    def __reduce__(self) -> tuple[Any, ...]:
        return JointDetection, (self._joint, self._channels)

    def __repr__(self) -> str:
        return _joint_report.describe(self, limit=20)

    def __str__(self) -> str:
        return _joint_report.describe(self)

    @cached_property
    def jumps(self) -> tuple[JointJump, ...]:
        """The shared jumps, in order of x."""
        return tuple(map(JointJump, *self._shared._jump_fields(), *self._cells.values()))

    @property
    def names(self) -> list[Hashable]:
        """Those of a DataFrame's columns, a dictionary's keys or Series; otherwise 0, 1, 2, ..."""
        return list(self._channels.names)

    @cached_property
    def detections(self) -> ByChannel[Detection]:
        """Each channel's noise, outliers, kinks, and the shared jumps that probably hit it."""
        joint, channels = self._joint, self._channels

        def detection(k: int) -> Detection | None:
            pointer = _channel_detection(joint, k)
            if not pointer:
                return None
            return Detection(DetectionHandle.borrow(pointer, joint), channels.samples(k))

        return ByChannel(channels.names, detection)

    @property
    def gap_probability(self) -> Floats:
        """For each row, the probability of a shared jump between it and the next larger x."""
        return self._shared.gap_probability

    @property
    def any_probability(self) -> float:
        """The probability that there is any jump."""
        return self._shared.any_probability

    @property
    def skipped(self) -> int:
        """The number of rows that no channel has."""
        return self._shared.skipped

    def to_frame(self, rows: str = "jumps") -> DataFrame:
        """A pandas DataFrame of the "jumps", or with "channels" of each jump in each channel.

        "samples", and a fit's "segments", join the channels' own tables.
        """
        pandas = require("pandas", "to_frame")
        choose("rows", rows, dict.fromkeys(self._TABLES, 0))
        names = pandas.Index(self.names, tupleize_cols=False)
        if rows not in ("jumps", "channels"):
            tables = [one.to_frame(rows) for one in self._results if one is not None]
            whole = pandas.concat(tables, ignore_index=rows != "samples")
            whole.insert(0, "channel", names[self._took_part].repeat(list(map(len, tables))))
            return whole
        jumps = self._shared.to_frame()
        if rows == "jumps":
            return jumps.assign(channels_hit=self._hits.sum(axis=1))
        numbers, channels = np.indices(self._hits.shape).reshape(2, -1)
        table = jumps.iloc[numbers].reset_index(drop=True)
        table.insert(0, "jump", numbers)
        table.insert(1, "channel", names[channels])
        return table.assign(**{name: cells.flatten() for name, cells in self._cells.items()})

    def plot(
        self,
        title: str | None = None,
        *,
        channels: Iterable[Hashable] | None = None,
        kind: str | None = None,
        detrend: bool = False,
        bins: int | None = None,
    ) -> Figure:
        """Draws the channels above the probability for each gap.

        channels  those to draw, by number or name; by default all that took part.
        kind      "panels", one for each channel, or a "map" with a row for each. By default it is
                  panels for up to eight. A fit's map always leaves out the trends.
        detrend, bins
                  as for one series.

        Returns the matplotlib figure.
        """
        require("matplotlib", "plot")
        from matplotlib import pyplot

        from ._plot.channels import ChannelsView, draw_channels

        view = ChannelsView(self, self._chosen(channels), kind, detrend, bins)
        return draw_channels(view, pyplot.figure(**view.figure_settings), title)

    def _chosen(self, channels: Iterable[Hashable] | None) -> list[int]:
        """The numbers of these channels, less those that took no part."""
        keys = [channels] if isinstance(channels, (str, int, np.integer)) else channels
        chosen = range(len(self._channels)) if keys is None else map(self._results._number, keys)
        return [k for k in chosen if self._took_part[k]]

    @property
    def _results(self) -> ByChannel[Any]:
        """The most that is known of each channel."""
        return self.detections

    @cached_property
    def _took_part(self) -> NDArray[np.bool_]:
        numbers = range(len(self._channels))
        return np.array([bool(_channel_detection(self._joint, k)) for k in numbers])

    @cached_property
    def _shared(self) -> Detection:
        handle = DetectionHandle.borrow(_shared_detection(self._joint), self._joint)
        return Detection(handle, self._channels.shared_samples(self._took_part))

    @cached_property
    def _cells(self) -> dict[str, Floats]:
        """Matrices with a row for each jump and a column for each channel."""
        shape = len(self._shared._locations()), len(self._channels)
        cells = {}
        for name, accessor in self._PER_CHANNEL.items():
            cells[name] = copy_from(accessor(self._joint), shape[0] * shape[1]).reshape(shape)
            cells[name].flags.writeable = False  # the jumps' arrays are views of them
        return cells

    @cached_property
    def _hits(self) -> NDArray[np.bool_]:
        return self._cells["channel_probability"] > 0.5


class JointFit(JointDetection):
    """What `fit_joint` found: everything that a JointDetection has, with sizes and curves."""

    _TABLES = (*JointDetection._TABLES, "segments")
    _PER_CHANNEL = _PROBABILITIES | _SIZES

    def __init__(self, handle: JointHandle, channels: Channels, common_slope: bool = False) -> None:
        super().__init__(handle, channels)
        self._has_common_slope = common_slope

    def __reduce__(self) -> tuple[Any, ...]:
        return JointFit, (self._joint, self._channels, self._has_common_slope)

    @cached_property
    def jumps(self) -> tuple[FittedJointJump, ...]:
        """The shared jumps, in order of x."""
        return tuple(map(FittedJointJump, *self._shared._jump_fields(), *self._cells.values()))

    @cached_property
    def curves(self) -> ByChannel[Curve]:
        """Each channel's curve. It breaks at given jumps, and at those that probably hit it."""
        joint, channels, common_slope = self._joint, self._channels, self._has_common_slope

        def curve(k: int) -> Curve | None:
            pointer = _channel_spline(joint, k)
            if not pointer:
                return None
            return Curve(SplineHandle.borrow(pointer, joint), channels.samples(k), common_slope)

        return ByChannel(channels.names, curve)

    @property
    def _results(self) -> ByChannel[Any]:
        return self.curves
