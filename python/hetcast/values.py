"""Python's values, as the text that a command line would give."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

File = str | os.PathLike[str]
Scalar = File | float | np.number[Any] | np.bool_


def text_of(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def facts_of(facts: Mapping[str, object] | None) -> list[str]:
    return [f"{name}={text_of(value)}" for name, value in (facts or {}).items()]


def texts_of(values: File | Iterable[object]) -> list[str]:
    """A lone string is one value, not its letters."""
    return [text_of(v) for v in ([values] if isinstance(values, str | os.PathLike) else values)]


def warn_of(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        warnings.warn(sentence, stacklevel=4)
