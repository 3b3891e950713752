"""Phrase pairs that are consistent with the links: no link leaves the pair.

A phrase is a run of words, with no sign, number or placeholder, whose first and last words are linked.
"""

from collections.abc import Iterator

import numpy as np

from countwise._support.arrays import starts_of
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.links import Links

MOST_WORDS = 4
WORD = 2  # the size of a word; a character of an unspaced script has size 1
LONGEST = MOST_WORDS * WORD
NO_WORD = LONGEST + 1  # too big for any phrase


def phrase_pairs(block: Block, links: Links, sizes: np.ndarray) -> Iterator[np.ndarray]:
    """Arrays (phrase pairs, 2, LONGEST) of word ids, padded with 0. `sizes` has one for each word id.

    The target phrase runs from the first to the last piece that the source phrase is linked to. So it has
    all the links of the source phrase, and if it has no more than those, the pair is consistent.
    """
    source, target = block.sides()
    pairs = links.sentences()
    i = source.starts[pairs] + links.pairs[:, 0]
    j = target.starts[pairs] + links.pairs[:, 1]
    source_links = starts_of(np.bincount(i, minlength=len(source.ids)))  # before each piece
    target_links = starts_of(np.bincount(j, minlength=len(target.ids)))
    source_size = starts_of(sizes[source.ids])
    target_size = starts_of(sizes[target.ids])
    lowest = np.full(len(source.ids), len(target.ids))
    highest = np.full(len(source.ids), -1)
    np.minimum.at(lowest, i, j)
    np.maximum.at(highest, i, j)

    first = np.flatnonzero(highest >= 0)
    sentence_end = source.starts[1:].repeat(source.lengths())
    low = lowest[first]
    high = highest[first]
    for length in range(1, LONGEST + 1):
        fits = first + length <= sentence_end[first]
        fits &= source_size.take(first + length, mode="clip") - source_size[first] <= LONGEST
        first = first[fits]
        last = first + length - 1
        low = np.minimum(low[fits], lowest[last])
        high = np.maximum(high[fits], highest[last])
        found = source_links[last + 1] - source_links[first] == target_links[high + 1] - target_links[low]
        found &= (highest[last] >= 0) & (target_size[high + 1] - target_size[low] <= LONGEST)
        phrases = _runs(source.ids, first[found], last[found]), _runs(target.ids, low[found], high[found])
        yield np.stack(phrases, axis=1)


def _runs(ids: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    places = first[:, None] + np.arange(LONGEST)
    return ids.take(places, mode="clip") * (places <= last[:, None])
