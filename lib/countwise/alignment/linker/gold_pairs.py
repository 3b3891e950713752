"""A user's gold links as examples for the link model."""

from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import are_among
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.pieces import Pieces
from countwise.alignment.diagnosis import diagnose
from countwise.alignment.gold import Gold
from countwise.alignment.hmm.expectation import candidates
from countwise.alignment.hmm.parameters import Context
from countwise.alignment.linker.weights import Examples, LinkWeights
from countwise.alignment.links import Links
from countwise.errors import GoldError, InputError


class Labelled(NamedTuple):
    """Cells between pieces, with gold links between tokens."""

    examples: Examples
    observed: np.ndarray  # (cells, 2): how much each counts as no link, and as a link
    tokens: Links  # each cell's two tokens
    gold: Gold

    @classmethod
    def of(cls, context: Context, pieces: Pieces, gold: Gold) -> Self:
        """A link that is possible but not sure costs nothing either way, so it is left out.

        Where two linked tokens have several cells, the likeliest is the link and the rest are left out.
        """
        examples, _ = candidates(context, pieces.corpus.run(0, len(gold)))
        guess = examples.first_guess()
        tokens = pieces.tokens_of(examples.cells.links(guess, np.arange(len(guess))), 0)
        keys, order = tokens.keys(), np.argsort(-guess, kind="stable")
        likeliest = np.zeros(len(guess), bool)
        likeliest[order[np.unique(keys[order], return_index=True)[1]]] = True
        has_gold = np.diff(gold.possible.starts) > 0
        wrong = ~are_among(keys, gold.possible.keys()) & has_gold[tokens.sentences()]
        right = are_among(keys, gold.sure.keys()) & likeliest
        return cls(examples, np.column_stack([wrong, right]).astype(float), tokens, gold)

    def links(self, probabilities: np.ndarray, threshold: float) -> Links:
        return Links(self.tokens.starts, self.tokens.pairs, probabilities).above(threshold).merged()

    def check(self, weights: LinkWeights) -> None:
        """Refuse gold that is swapped, shifted or out of step with what the model finds unaided."""
        try:
            diagnose(self.gold, self.links(self.examples.probabilities(weights), 0.5))
        except InputError as error:
            raise GoldError(error.cause) from None


def gold_pairs(corpus: Corpus, gold: Gold) -> tuple[Corpus, Gold]:
    """The gold's pairs, in the corpus's word ids, and their links. Refuses links that cannot be theirs."""
    gold = gold.trimmed() if gold.numbers is None else gold
    if not len(gold.sure.pairs):
        raise GoldError("the gold has no sure links to learn from")
    if len(gold) > len(corpus):
        cause = f"the gold has links for {len(gold):,} pairs, but the corpus has only {len(corpus):,}"
        raise GoldError(cause, len(corpus))
    lines = gold.pair_numbers() if gold.may_select(len(corpus)) else np.arange(len(gold)) + 1
    pairs = corpus.with_blocks(corpus.run(line - 1, line) for line in lines.tolist())
    lengths = _lengths(pairs)
    skipped = lengths.sum(axis=1) == 0  # as bad lines are
    sure, possible = (links.where(~skipped[links.sentences()]) for links in (gold.sure, gold.possible))
    reach = possible.reach()
    for k in np.flatnonzero((reach > lengths).any(axis=1))[:1].tolist():
        cause = f"the links of pair {k + 1:,} need {reach[k, 0]} and {reach[k, 1]} tokens"
        cause += f", but its sentences have {lengths[k, 0]} and {lengths[k, 1]}"
        if (reach[:, ::-1] <= lengths).all():
            cause += "; the gold seems to be swapped, with the target position first"
        elif (reach - 1 <= lengths).all() and possible.pairs.all():
            cause += "; the gold seems to count from 1, not from 0"
        if lines[-1] > len(gold):
            cause += "; its sentence numbers were read as line numbers, so if they are not, count them from 1"
        raise GoldError(cause, k)
    return pairs, Gold(sure, possible)


def _lengths(pairs: Corpus) -> np.ndarray:
    return np.column_stack(pairs.run(0, len(pairs)).lengths())
