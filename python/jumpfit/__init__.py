"""Finds the jumps in noisy samples and fits the curve between them.

curve = jumpfit.fit(x, y)
print(curve)
curve.plot()
"""

from ._analysis import detect, fit
from ._batch import Batch, detect_many, fit_many
from ._curve import Curve, FittedJump
from ._detection import Detection, Jump, Kink
from ._expansion import DerivativeJumps, Expansion, expand, expand_jump
from ._forecaster import Forecaster
from ._joint import detect_joint, fit_joint
from ._joint_results import FittedJointJump, JointDetection, JointFit, JointJump
from ._library import VERSION as _VERSION
from ._model import Model, generate_signal, train
from ._options import kernel_name
from ._parts import Cycle, Effect, Segment
from ._regressor import JumpRegressor
from ._stream import Alarm, Stream

__version__ = _VERSION

__all__ = [
    "Alarm",
    "Batch",
    "Curve",
    "Cycle",
    "DerivativeJumps",
    "Detection",
    "Effect",
    "Expansion",
    "FittedJointJump",
    "FittedJump",
    "Forecaster",
    "JointDetection",
    "JointFit",
    "JointJump",
    "Jump",
    "JumpRegressor",
    "Kink",
    "Model",
    "Segment",
    "Stream",
    "detect",
    "detect_joint",
    "detect_many",
    "expand",
    "expand_jump",
    "fit",
    "fit_joint",
    "fit_many",
    "generate_signal",
    "kernel_name",
    "train",
]
