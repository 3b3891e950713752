"""What each pass does and which text it reads. That follows from the corpus's size, never from threads."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise.alignment.corpus.blocks import BLOCK_PAIRS, Block
from countwise.alignment.hmm.hyperparameters import Hyperparameters

PART_CELLS = 1_800_000
SMALL_BLOCKS = 2  # every pass reads the whole of such a corpus
MOST_BLOCKS = 16  # of a sample
BLOCKS_A_STRIDE = 24
RARE = 20  # a word with fewer tokens needs every one


class Pass(NamedTuple):
    blocks: list[int]
    first: bool
    with_jumps: bool
    guided: bool
    stride: int = 1  # of the pairs with no rare word, one in so many is read, and counts for them all


def passes(block_count: int, hyper: Hyperparameters) -> list[Pass]:
    """Going back from the last pass, each reads a quarter of the blocks, evenly spaced.

    Jumps need no more than MOST_BLOCKS. A larger corpus ends with a plain pass over it all, for the words.
    """
    steps, size = [], min(block_count, MOST_BLOCKS)
    if block_count > size:
        stride = min(max(block_count // BLOCKS_A_STRIDE, 1), hyper.longest_stride)
        steps, size = [Pass(list(range(block_count)), False, False, False, stride)], MOST_BLOCKS // 2
    for number in range(hyper.passes + hyper.guided_passes * hyper.link_model, 0, -1):
        blocks = [k * block_count // size for k in range(size)]
        steps.append(Pass(blocks, number == 1, number >= hyper.warm_up_passes, number > hyper.passes))
        size = size if block_count <= SMALL_BLOCKS else max(size // 4, 1 + (number > hyper.passes))
    return steps[::-1]


def thinned(block: Block, is_rare: Sequence[np.ndarray], stride: int) -> tuple[Block, np.ndarray]:
    """Every pair with a rare word and one in `stride` of the others, and how many pairs each stands for."""
    has_rare = np.zeros(block.pair_count, bool)
    for rare, ids, starts in zip(is_rare, block[::2], block[1::2], strict=True):
        has_rare[starts.searchsorted(np.flatnonzero(rare.take(ids)), "right") - 1] = True
    read = has_rare | (np.arange(block.pair_count) % stride == 0)
    return block.where(read), np.where(has_rare[read], 1, stride).astype(np.float32)


def runs(block: Block, pairs_read: int) -> Iterator[Block]:
    """A short pass cuts its blocks up, to keep threads busy and to hold few of its many links at once."""
    count = -(-block.pair_count // min(max(pairs_read // 8, 256), BLOCK_PAIRS))
    cuts = [block.pair_count * k // count for k in range(count + 1)]
    return (block.cut(first, stop) for first, stop in pairwise(cuts))


def parts_by_length(block: Block, wanted: np.ndarray | bool = True) -> list[np.ndarray]:
    """Masks that share out the wanted pairs. A part takes little memory, and its pairs little padding."""
    lengths, widths = block.lengths()
    cells = np.bincount(lengths, lengths * widths * wanted).cumsum()
    parts = (cells / (cells[-1] + 1) * (cells[-1] // PART_CELLS + 1)).astype(int).take(lengths)
    return [mask for part in range(parts.max() + 1) if (mask := (parts == part) & wanted).any()]
