"""A placeholder or a tag is not translated. It is linked to its twin, the same piece on the other side.

Where one occurs several times, each side's are put in order, and the first is the twin of the first:

    placeholders    in the order of their arguments, which `%2$s` gives by number and `%s` by position
    tags            the source's in the order in which the model finds them in the target
"""

import numpy as np
import regex

from countwise._support.arrays import are_among
from countwise._support.symbols import Numbering
from countwise.alignment.corpus.blocks import Side
from countwise.alignment.corpus.pairs import MAX_PIECES, Corpus
from countwise.alignment.corpus.splitting import PLACEHOLDER, TAG
from countwise.alignment.links import Links, link_keys

MARKUP = regex.compile(f"{PLACEHOLDER} | {TAG}", regex.VERBOSE)
ARGUMENT = regex.compile(r"(?<=%)(\d{1,3})\$")
WORD = np.dtype([("kind", np.int64), ("argument", np.int64), ("is_tag", bool)])  # kind 0 is no markup


class Twins:
    """For the pairs of one corpus of pieces."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._words = [np.zeros(len(side), WORD) for side in corpus.words]
        kinds = Numbering([""])
        for spellings, words in zip(corpus.words, self._words, strict=True):
            for w, word in enumerate(spellings):
                if not word.isalpha() and MARKUP.fullmatch(word):
                    argument = int("0" + "".join(ARGUMENT.findall(word)))
                    words[w] = kinds[ARGUMENT.sub("", word)], argument, word[0] == "<"
        self._has_markup = len(kinds) > 1

    def linked(self, links: Links, first: int) -> Links:
        """The links of the pairs from number `first` on, with twins linked to each other alone."""
        if not self._has_markup:
            return links
        source, target = self._corpus.run(first, first + len(links)).sides()
        source_words = self._words[0].take(source.ids)
        target_words = self._words[1].take(target.ids)
        pairs = links.sentences()
        i = source.starts[pairs] + links.pairs[:, 0]
        j = target.starts[pairs] + links.pairs[:, 1]

        same_tag = source_words["is_tag"][i] & (source_words["kind"][i] == target_words["kind"][j])
        posteriors = np.asarray(links.posteriors)
        weights = np.bincount(i, same_tag * posteriors, len(source.ids))
        found_at = np.bincount(i, same_tag * posteriors * j, len(source.ids)) / weights.clip(1e-9)
        ours, our_keys = _occurrences(source, source_words["kind"], source_words["argument"] + found_at)
        theirs, their_keys = _occurrences(target, target_words["kind"], target_words["argument"])
        ours = ours[are_among(our_keys, their_keys)]
        theirs = theirs[are_among(their_keys, our_keys)]

        others = ~(are_among(i, ours) | are_among(j, theirs))
        pairs = source.pairs()[ours]
        twins = link_keys(pairs, ours - source.starts[pairs], theirs - target.starts[pairs])
        keys = np.append(links.keys()[others], twins)
        return Links.from_keys(len(links), keys, np.append(posteriors[others], np.ones(len(twins), "f")))


def _occurrences(side: Side, kinds: np.ndarray, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of the markup, and for each a key of its pair, its kind and its rank. The keys ascend."""
    places = np.flatnonzero(kinds)
    groups = side.pairs()[places] << 32 | kinds[places]
    ranked = np.lexsort((order[places], groups))
    groups = groups[ranked]
    ranks = np.arange(len(groups)) - groups.searchsorted(groups)
    return places[ranked], groups * MAX_PIECES + ranks
