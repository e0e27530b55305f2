"""Machines: loaded, edited, imported and calibrated."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core
from .answers import Answer, Key, data_frame
from .values import File, Scalar, facts_of, text_of, texts_of, warn_of

if TYPE_CHECKING:
    import pandas


def options_of(
    settings: Mapping[str, Scalar] | None, **named: Scalar | None
) -> list[tuple[str, str]]:
    given = [(name, text_of(value)) for name, value in named.items() if value is not None]
    return given + [("set", setting) for setting in facts_of(settings)]


def full_name(name: File) -> str:
    """So that a file is still found from another folder."""
    return os.path.abspath(name) if os.path.isfile(name) else text_of(name)


class Machine(Answer):
    """A catalogue name or a file, by default this host's, with changes as the options make them.

    Each question reads the file anew.
    """

    sockets = Key[int]()
    cores = Key[int]()
    gpus = Key[int]()
    nics = Key[int]()

    def __init__(
        self,
        name: File | None = None,
        *,
        gpu: File | None = None,
        gpus: int | None = None,
        network: File | None = None,
        topology: File | None = None,
        set: Mapping[str, Scalar] | None = None,
    ) -> None:
        self._name = None if name is None else full_name(name)
        self._changes: dict[str, Any] = dict(gpu=gpu, gpus=gpus, network=network, topology=topology)
        self._settings = dict(set or {})
        self._options = options_of(set, machine=self._name, **self._changes)
        super().__init__(_core.show(self._options))

    def set(self, settings: Mapping[str, Scalar]) -> Machine:
        """A copy with these keys changed, such as {"gpu.memory.bandwidth": "3TB/s"}."""
        return Machine(self._name, set=self._settings | dict(settings), **self._changes)

    def save(self, file: File) -> Machine:
        """Writes it with its changes, and returns the machine in that file."""
        source = self._name or _core.host_file()
        return import_machine([], file, machine=source, set=self._settings, **self._changes)

    @cached_property
    def parameters(self) -> dict[str, dict[str, Any]]:
        """The value, origin and spread of each key."""
        return dict(json.loads(_core.keys(self._options)))

    def __getitem__(self, key: str) -> float:
        """gpu.KEY is the first GPU's."""
        first = key if key in self.parameters else key.replace("gpu.", "gpu.0.", 1)
        return float(self.parameters[first]["value"])

    def to_pandas(self) -> pandas.DataFrame:
        return data_frame([{"key": key} | row for key, row in self.parameters.items()])


def calibrate(
    file: File = "", *, quick: bool = False, only: str | Iterable[str] = (), launcher: str = ""
) -> Machine:
    """Measures this host, and writes `file`, or else the host's own."""
    written, warnings = _core.calibrate(quick, text_of(file), texts_of(only), launcher)
    warn_of(warnings)
    return Machine(written)


def import_machine(
    files: File | Iterable[File],
    output: File,
    *,
    machine: File | None = None,
    gpu: File | None = None,
    gpus: int | None = None,
    network: File | None = None,
    topology: File | None = None,
    set: Mapping[str, Scalar] | None = None,
) -> Machine:
    """Makes a machine file from other tools' output. What it had to assume comes as warnings."""
    options = options_of(
        set, machine=machine, gpu=gpu, gpus=gpus, network=network, topology=topology
    )
    warn_of(_core.import_machine(texts_of(files), options, text_of(output)))
    return Machine(output)


def catalogue(kind: str) -> list[dict[str, Any]]:
    """The built-in "machines", "networks" or "workloads"."""
    return [entry for group in json.loads(_core.catalogue(kind)).values() for entry in group]
