"""Results. Each prints as the command's output, and shows as charts in Jupyter."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from .values import File, text_of, warn_of

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")


def data_frame(data: Any) -> pandas.DataFrame:
    import pandas  # only those who ask for it need it

    return pandas.DataFrame(data)


class Key(Generic[T]):
    """An attribute that is the key of that name in the answer's JSON."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, answer: Answer | None, owner: type) -> T:
        value: T = self if answer is None else answer.data[self.name]  # type: ignore[assignment]
        return value


class Answer:
    _rows: ClassVar[str]

    def __init__(self, answer: _core.Answer) -> None:
        self._answer = answer
        warn_of(answer.warnings)

    @cached_property
    def data(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return dict(json.loads(self._answer.json()))

    def to_pandas(self) -> pandas.DataFrame:
        return data_frame(self.data[self._rows])

    def report(self, file: File) -> None:
        """Writes one HTML page, as --report does."""
        self._answer.report(text_of(file))

    def __repr__(self) -> str:
        return self._answer.text()

    def _repr_html_(self) -> str:
        return self._answer.html()


class Prediction(Answer):
    """Its table has a row for each step."""

    _rows = "phases"
    seconds = Key[float]()
    seconds_with_transfers = Key[float]()
    interval = Key[list[float]]()
    bottleneck = Key[str]()
    breakdown = Key[dict[str, float]]()
    limiting_link = Key[str | None]()
    flops = Key[float]()
    assumed = Key[list[str]]()
    assumptions = Key[list[str]]()


class PortAdvice(Answer):
    """Its table has a row for each loop nest."""

    _rows = "nests"
    verdict = Key[str]()
    parallel = Key[bool]()
    speedup = Key[float]()
    interval = Key[list[float]]()
    cpu_seconds = Key[float]()
    gpu_seconds = Key[float]()
    transfer_seconds = Key[float]()
    break_even = Key[dict[str, Any]]()


class Sweep(Answer):
    """Its table has a row for each point."""

    _rows = "points"
    best = Key[dict[str, Any]]()
    fewest_nodes = Key[dict[str, Any] | None]()
    ranking = Key[str | None]()
    undecided_by = Key[list[str]]()


class Validation(Answer):
    """Its table has a row for each case."""

    _rows = "cases"
    median_error = Key[float]()
    p90_error = Key[float]()
    max_error = Key[float]()
    coverage = Key[float]()


class Network(Answer):
    """Its table is latency against load."""

    _rows = "latency"
    endpoints = Key[int]()
    diameter = Key[int]()
    mean_hops = Key[float]()
    saturation_throughput = Key[float]()


@dataclass(frozen=True, eq=False)
class Predictions:
    """Arrays of the shape to which the varied values broadcast."""

    values: dict[str, NDArray[Any]]
    seconds: NDArray[np.float64]
    low_seconds: NDArray[np.float64]
    high_seconds: NDArray[np.float64]
    bottleneck: NDArray[np.object_]
    #: With keep_going, why a point is NaN; otherwise None.
    error: NDArray[np.object_]

    def to_pandas(self) -> pandas.DataFrame:
        results = {name: array for name, array in vars(self).items() if name != "values"}
        return data_frame({name: a.ravel() for name, a in (self.values | results).items()})
