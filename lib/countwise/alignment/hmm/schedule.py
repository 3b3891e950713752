"""What each pass does and which text it reads. That follows from the corpus's size, never from threads."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise.alignment.corpus.blocks import BLOCK_PAIRS, Block
from countwise.alignment.hmm.hyperparameters import Hyperparameters

PART_CELLS = 1_800_000
SMALL_BLOCKS = 2  # every pass reads the whole of such a corpus
MOST_BLOCKS = 16  # of a sample


class Pass(NamedTuple):
    blocks: list[int]
    first: bool
    with_jumps: bool
    guided: bool


def passes(block_count: int, hyper: Hyperparameters) -> list[Pass]:
    """Going back from the last pass, each reads a quarter of the blocks, evenly spaced.

    Jumps need no more than MOST_BLOCKS. A larger corpus ends with a plain pass over it all, for the words.
    """
    steps = []
    size = block_count
    if block_count > MOST_BLOCKS:
        steps.append(Pass(list(range(block_count)), first=False, with_jumps=False, guided=False))
        size = MOST_BLOCKS // 2
    for number in range(hyper.passes + hyper.guided_passes * hyper.link_model, 0, -1):
        blocks = [k * block_count // size for k in range(size)]
        steps.append(Pass(blocks, number == 1, number >= hyper.warm_up_passes, number > hyper.passes))
        if block_count > SMALL_BLOCKS:
            size = max(size // 4, 1 + (number > hyper.passes))
    return steps[::-1]


def runs(block: Block, pairs_read: int) -> Iterator[Block]:
    """A short pass cuts its blocks up, to keep threads busy and to hold few of its many links at once."""
    count = -(-block.pair_count // min(max(pairs_read // 8, 256), BLOCK_PAIRS))
    cuts = [block.pair_count * k // count for k in range(count + 1)]
    return (block.cut(first, stop) for first, stop in pairwise(cuts))


def parts_by_length(block: Block) -> list[np.ndarray]:
    """Masks that share out the pairs. A part takes little memory, and its pairs little padding."""
    lengths, widths = block.lengths()
    cells = np.bincount(lengths, lengths * widths).cumsum()
    parts = (cells / (cells[-1] + 1) * (cells[-1] // PART_CELLS + 1)).astype(int).take(lengths)
    return [mask for part in range(parts.max() + 1) if (mask := parts == part).any()]
