"""A performance model for CPU/GPU clusters. Numbers are plain SI."""

from . import _core
from ._core import HostError, InputError
from .answers import Network, PortAdvice, Prediction, Predictions, Sweep, Validation
from .machines import Machine, calibrate, catalogue, import_machine
from .questions import Source, network, port, predict, sweep, validate

__version__ = _core.version
__all__ = [
    "HostError",
    "InputError",
    "Machine",
    "Network",
    "PortAdvice",
    "Prediction",
    "Predictions",
    "Source",
    "Sweep",
    "Validation",
    "calibrate",
    "catalogue",
    "import_machine",
    "network",
    "port",
    "predict",
    "sweep",
    "validate",
]
