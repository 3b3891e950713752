"""A counted tree as a few compressed arrays, without the zeros that its leaves or its questions have."""

import zlib

import numpy as np

from countwise._support.threads import ordered_map
from countwise.lm.trees.tree import CountedTree, Tree

TREE_ARRAYS = {"positions": "i2", "subset_sizes": "u2", "subsets": "u2"}
COUNT_ARRAYS = {"leaf_sizes": "u2", "symbols": "u2", "counts": "i4", "examples": "i4"}


def packed_trees(trees: list[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    """Each tree's arrays are named after its number: `0/positions`."""
    packs = ordered_map(_packed_tree, trees)
    return {f"{k}/{key}": array for k, arrays in enumerate(packs) for key, array in arrays.items()}


def by_tree(arrays: dict[str, np.ndarray]) -> list[dict[str, np.ndarray]]:
    trees: dict[str, dict[str, np.ndarray]] = {}
    for name, array in arrays.items():
        number, slash, key = name.partition("/")
        if slash:
            trees.setdefault(number, {})[key] = array
    return [trees[str(k)] for k in range(len(trees))]


def _packed_tree(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """From the arrays of a `Tree` and a `CountedTree`."""
    needed = _needed(arrays["positions"])
    arrays = arrays | {"positions": arrays["positions"] + 1}
    packs = {key: _packed(arrays[key][needed.get(key, ...)]) for key in TREE_ARRAYS | COUNT_ARRAYS}
    return packs | {"codes": arrays["codes"].astype(np.uint8)}


def unpacked_tree(packs: dict[str, np.ndarray], text: np.ndarray, size: int) -> CountedTree:
    arrays = {key: _unpacked(packs[key], dtype) for key, dtype in (TREE_ARRAYS | COUNT_ARRAYS).items()}
    arrays["positions"] -= 1
    for key, places in _needed(arrays["positions"]).items():
        whole = np.zeros(len(arrays["positions"]) * (2 if key == "subset_sizes" else 1), arrays[key].dtype)
        whole[places] = arrays[key]
        arrays[key] = whole
    tree = Tree(**{key: arrays.pop(key) for key in TREE_ARRAYS}, codes=packs["codes"])
    return CountedTree(tree, text, size, **arrays)


def _needed(positions: np.ndarray) -> dict:
    leaves = np.flatnonzero(positions < 0)
    sides = np.flatnonzero((positions >= 0).repeat(2))
    return {"subset_sizes": sides, "leaf_sizes": leaves, "examples": leaves}


def _packed(numbers: np.ndarray) -> np.ndarray:
    """How many bytes a number needs, then all the lowest bytes, all the next, and so on, Huffman-coded."""
    width = (int(numbers.max(initial=1)).bit_length() + 7) // 8
    planes = numbers.astype("<u4").view(np.uint8).reshape(-1, 4).T[:width]
    coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY, memLevel=9)
    return np.frombuffer(bytes([width]) + coder.compress(planes.tobytes()) + coder.flush(), np.uint8)


def _unpacked(pack: np.ndarray, dtype: str) -> np.ndarray:
    planes = np.frombuffer(zlib.decompress(pack[1:].data), np.uint8).reshape(pack[0], -1)
    numbers = planes[0].astype(dtype)
    for byte, plane in enumerate(planes[1:], 1):
        numbers |= plane.astype(dtype) << 8 * byte
    return numbers
