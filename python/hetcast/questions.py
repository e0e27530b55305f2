"""One function for each question. A keyword that names no target option sets a parameter."""

from __future__ import annotations

import keyword
import os
import tempfile
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .answers import Network, PortAdvice, Prediction, Predictions, Sweep, Validation
from .machines import Machine, options_of
from .values import File, Scalar, facts_of, text_of, texts_of

if TYPE_CHECKING:
    import pandas


class Source:
    """A function in C, C++, Fortran or CUDA files, and what only its author knows of it."""

    def __init__(
        self,
        files: File | Iterable[File],
        function: str,
        *,
        flags: Iterable[str] = (),
        compile_commands: File = "",
        trips: Mapping[str, Scalar] | None = None,
        branches: Mapping[str, Scalar] | None = None,
        calls: Mapping[str, Scalar] | None = None,
        windows: Mapping[str, Scalar] | None = None,
        grid: str | Iterable[int] = (),
        block: str | Iterable[int] = (),
    ) -> None:
        self._code = _core.Code(
            texts_of(files),
            function,
            texts_of(flags),
            text_of(compile_commands),
            facts_of(trips),
            facts_of(branches),
            facts_of(calls),
            facts_of(windows),
            ",".join(texts_of(grid)),
            ",".join(texts_of(block)),
        )


Subject = File | Source
Target = Machine | File | None


def plain_name(name: str) -> str:
    """class_ stands for class."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def request_of(
    subject: Subject,
    machine: Target,
    values: Mapping[str, Any],
    model: str = "three-level",
    anchor: File = "",
) -> _core.Request:
    named = {plain_name(name): value for name, value in values.items() if value is not None}
    options = options_of(
        named.pop("set", None),
        **{name: named.pop(name) for name in _core.option_names if name in named},
    )
    base = machine._options if isinstance(machine, Machine) else options_of(None, machine=machine)
    workload, code = (
        ("", subject._code) if isinstance(subject, Source) else (text_of(subject), _core.Code())
    )
    return _core.Request(workload, code, facts_of(named), base + options, model, text_of(anchor))


def predict_each(
    request: _core.Request, varied: Mapping[str, Any], keep_going: bool
) -> Predictions:
    arrays = dict(zip(map(plain_name, varied), np.broadcast_arrays(*varied.values()), strict=True))
    shape = next(iter(arrays.values())).shape
    columns: dict[str, NDArray[np.float64] | list[str]] = {
        name: a.astype(float).ravel() if a.dtype.kind in "biuf" else texts_of(a.ravel())
        for name, a in arrays.items()
    }
    table, failures = _core.predict_each(request, columns)
    errors = np.full(table.shape[1], None, dtype=object)
    for place, failure in failures.items():
        if not keep_going:
            point = " ".join(facts_of({name: a.flat[place] for name, a in arrays.items()}))
            raise _core.InputError(f"{point}: {failure} (keep_going=True gives NaN instead)")
        errors[place] = failure
    bottleneck = np.array([*_core.resource_names, None], dtype=object)[table[3].astype(int)]
    seconds, low, high = (row.reshape(shape) for row in table[:3])
    return Predictions(arrays, seconds, low, high, bottleneck.reshape(shape), errors.reshape(shape))


@overload
def predict(  # type: ignore[overload-overlap]
    workload: Subject,
    machine: Target = None,
    *,
    model: str = "three-level",
    anchor: File = "",
    keep_going: bool = False,
    **values: Scalar | Mapping[str, Scalar] | None,
) -> Prediction: ...
@overload
def predict(
    workload: Subject,
    machine: Target = None,
    *,
    model: str = "three-level",
    anchor: File = "",
    keep_going: bool = False,
    **values: ArrayLike | Scalar | Mapping[str, Scalar] | None,
) -> Predictions: ...
def predict(
    workload: Subject,
    machine: Target = None,
    *,
    model: str = "three-level",
    anchor: File = "",
    keep_going: bool = False,
    **values: Any,
) -> Prediction | Predictions:
    """Predicts one time, or one for each element where values are arrays, which broadcast."""
    varied = {name: value for name, value in values.items() if np.ndim(value) > 0}
    fixed = {name: value for name, value in values.items() if name not in varied}
    request = request_of(workload, machine, fixed, model, anchor)
    if varied:
        return predict_each(request, varied, keep_going)
    return Prediction(_core.predict(request))


def port(
    workload: Subject,
    machine: Target = None,
    *,
    calls: int = 1,
    **values: Scalar | Mapping[str, Scalar] | None,
) -> PortAdvice:
    """Weighs `calls` calls on the GPU, with one transfer each way, against all the CPU's cores."""
    return PortAdvice(_core.port(request_of(workload, machine, values), calls))


def sweep(
    workload: Subject,
    machine: Target = None,
    *,
    vary: Mapping[str, str | Iterable[Scalar]] | None = None,
    within: str | float | None = None,
    model: str = "three-level",
    anchor: File = "",
    **values: Scalar | Mapping[str, Scalar] | None,
) -> Sweep:
    """Predicts over a grid. Each of `vary` is a list, or a range such as "1:64:x2"."""
    ranges = {name: ",".join(texts_of(items)) for name, items in (vary or {}).items()}
    deadline = within if isinstance(within, str | None) else f"{within} s"
    request = request_of(workload, machine, values, model, anchor)
    return Sweep(_core.sweep(request, facts_of(ranges), deadline or ""))


def validate(
    machine: Target = None,
    *,
    measured: File | pandas.DataFrame | None = None,
    run: str | Iterable[str] = (),
    launcher: str = "",
    model: str = "three-level",
    **values: Scalar | Mapping[str, Scalar] | None,
) -> Validation:
    """Holds predictions against `measured` cases, or else real kernels: those in `run`, or all."""
    request = request_of("", machine, values, model)
    workloads = texts_of(run)
    if measured is None:
        answer = _core.validate_run(request, workloads, launcher)
    elif workloads or launcher:
        raise _core.InputError("run and launcher time real kernels; drop them, or drop measured")
    elif isinstance(measured, str | os.PathLike):
        answer = _core.validate_measured(request, text_of(measured))
    else:
        with tempfile.NamedTemporaryFile(suffix=".csv") as file:
            measured.to_csv(file.name, index=False)
            answer = _core.validate_measured(request, file.name)
    validation = Validation(answer)
    if failures := [case["failure"] for case in validation.data["cases"] if "failure" in case]:
        error = _core.HostError if measured is None else _core.InputError
        raise error(f"{len(failures)} of the cases failed, the first so: {failures[0]}")
    return validation


def network(topology: File, *, traffic: File = "uniform", routing: str = "minimal") -> Network:
    """Analyses a topology such as "torus:4x4x4", or a Slurm topology.conf."""
    return Network(_core.network(text_of(topology), text_of(traffic), routing))
