"""The one container for saved models: a zip of `model.json` and `.npy` arrays, with no pickle."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from xopen import xopen

from countwise.errors import InputError
from countwise.io.outputs import atomic_output
from countwise.io.text import FilePath

FORMAT_VERSION = 3
HEADER = "model.json"
DAMAGED = "not a countwise model, or one that is cut short or damaged"


class SavedModel(NamedTuple):
    kind: str
    version: int
    fields: dict[str, Any]
    arrays: dict[str, np.ndarray]


def save_model(
    path: FilePath, kind: str, fields: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """`fields` holds what JSON can: settings, vocabularies, the log. Equal models give equal bytes."""
    header = {"format": "countwise", "version": FORMAT_VERSION, "kind": kind, "fields": fields}
    header["arrays"] = list(arrays)
    with atomic_output(path) as file, zipfile.ZipFile(_write_only(file), "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)
        # Last, so that a damaged zip directory cannot lose arrays without losing the header too.
        text = json.dumps(header, default=lambda value: value.tolist())  # numpy scalars
        archive.writestr(zipfile.ZipInfo(HEADER), text, zipfile.ZIP_DEFLATED, 1)


def load_model(path: FilePath, kinds: Collection[str]) -> SavedModel:
    """Open a model of one of the given kinds."""
    try:
        with open(path, "rb") as file, zipfile.ZipFile(_seekable(file)) as archive:
            header = json.loads(archive.read(HEADER))
            header["kind"] = header["kind"].removesuffix(" language")  # as version 1 named these
            _check_header(header, kinds, path)
            present = [name.removesuffix(".npy") for name in archive.namelist() if name != HEADER]
            arrays = {
                name: np.lib.format.read_array(archive.open(f"{name}.npy"), allow_pickle=False)
                for name in dict.fromkeys([*present, *header.get("arrays", [])])  # version 1 lists none
            }
            return SavedModel(header["kind"], header["version"], header["fields"], arrays)
    except InputError, MemoryError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(str(error.strerror), path) from None
    except Exception:  # zipfile, json, numpy and each decompressor have error classes of their own
        raise InputError(DAMAGED, path) from None


def _write_only(file: Any) -> Any:
    """A compressed file claims that it can seek, but cannot go back. zipfile manages without."""
    return SimpleNamespace(write=file.write, flush=lambda: None)


def _seekable(file: io.BufferedReader) -> Any:
    """A plain zip file is read in place, whatever its name; a compressed one is unpacked into memory."""
    if file.peek(2).startswith(b"PK"):
        return file if file.seekable() else io.BytesIO(file.read())
    return io.BytesIO(xopen(file, "rb", threads=0).read())


def _check_header(header: dict[str, Any], kinds: Collection[str], path: FilePath) -> None:
    if header["format"] != "countwise":
        raise InputError("not a countwise model", path)
    if header["version"] > FORMAT_VERSION:
        raise InputError(f"saved by a newer countwise (format {header['version']}); upgrade to open it", path)
    if header["kind"] not in kinds:
        raise InputError(f"holds a {header['kind']} model; this needs one of: {', '.join(kinds)}", path)
