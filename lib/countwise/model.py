"""What all models share: settings go to the constructor, `fit` returns the model, `save` writes one file."""

import inspect
import pkgutil
from abc import ABC
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np

from countwise.errors import InputError, NotFittedError
from countwise.io.modelfile import DAMAGED, load_model, save_model
from countwise.io.text import FilePath

State = tuple[dict[str, Any], dict[str, np.ndarray]]


class Learned[Value]:
    """Declares an attribute that `fit` sets. Reading it before then raises `NotFittedError`."""

    def __get__(self, model: object, owner: type) -> Value:
        raise NotFittedError(f"this {owner.__name__} has not been fitted; call fit first")


class Model(ABC):
    """Settings stay as attributes of the same names. `name` is what files and commands call the model."""

    name: ClassVar[str]
    training_log = Learned[list[dict[str, Any]]]()  # a row for each pass; `pandas.DataFrame` tabulates it
    # The attributes that are saved beside the settings, unless the model has a `state` of its own.
    saved_fields: ClassVar[tuple[str, ...]]
    saved_arrays: ClassVar[tuple[str, ...]]

    def state(self) -> State:
        """What `save` writes: fields that JSON can hold, and arrays."""
        fields = {"settings": self.settings()} | {name: getattr(self, name) for name in self.saved_fields}
        return fields, {name: getattr(self, name) for name in self.saved_arrays}

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """The model whose `state` this is."""
        model = cls(**fields["settings"])
        vars(model).update({name: (fields | arrays)[name] for name in cls.saved_fields + cls.saved_arrays})
        return model

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        """The state of format version 2, from that in a file of version 1."""
        return fields, arrays

    @classmethod
    def from_version_2(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        """Today's state, from that of format version 2."""
        return fields, arrays

    def save(self, path: FilePath) -> None:
        """Write one file, which `countwise.load` opens."""
        save_model(path, self.name, *self.state())

    def settings(self) -> dict[str, Any]:
        """The constructor's arguments, without those that belong to the machine and not to the model."""
        names = inspect.signature(type(self)).parameters
        return {name: getattr(self, name, None) for name in names if name not in ("threads", "client")}

    def summary(self) -> str:
        """What was learned, and from how much."""
        return f"{len(self.training_log)} passes"

    def __repr__(self) -> str:
        plain = {name: value for name, value in self.settings().items() if np.isscalar(value)}
        call = f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in plain.items())})"
        return f"{call}: {self.summary()}" if hasattr(self, "training_log") else f"{call}, not fitted"


def load(path: FilePath, classes: Mapping[str, str], **options: Any) -> Any:
    """Open a model of one of the `classes`, {name: "module:Class"}. `options` go to `from_state`."""
    name, version, fields, arrays = load_model(path, classes)
    model = pkgutil.resolve_name(classes[name])
    try:
        for upgrade in [model.from_version_1, model.from_version_2][version - 1 :]:
            fields, arrays = upgrade(fields, arrays)
        return model.from_state(fields, arrays, **options)
    except InputError as error:
        raise InputError(str(error), path) from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(DAMAGED, path) from error
