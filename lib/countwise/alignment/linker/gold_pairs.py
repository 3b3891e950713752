"""A user's gold links as examples for the link model."""

from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import are_among
from countwise.alignment.corpus.pairs import MAX_TOKENS, Corpus
from countwise.alignment.corpus.pieces import Pieces
from countwise.alignment.diagnosis import diagnose
from countwise.alignment.gold import Gold
from countwise.alignment.hmm.decoding import as_links
from countwise.alignment.hmm.knowledge import Knowledge
from countwise.alignment.hmm.words import WORD
from countwise.alignment.linker.evidence import Examples
from countwise.alignment.linker.weights import LinkWeights
from countwise.alignment.links import Links
from countwise.errors import GoldError, InputError

SURE = 0.8  # a probability
MOST_PASSED_OVER = 0.25  # of the sure links; whole gold passes over a few in a hundred
SPARE_LINKS = 5  # so that a pair or two are never enough to refuse


class Labelled(NamedTuple):
    """Cells between pieces, with gold links between tokens."""

    examples: Examples
    ids: list[np.ndarray]  # for each side, the model's id of each of the examples' words
    observed: np.ndarray  # (cells, 2): how much each counts as no link, and as a link
    tokens: Links  # each cell's two tokens
    gold: Gold

    @classmethod
    def of(cls, knowledge: Knowledge, pieces: Pieces, gold: Gold) -> Self:
        """A link that is possible but not sure costs nothing either way, so it is left out.

        Where two linked tokens have several cells, the likeliest is the link and the rest are left out.
        """
        words = knowledge.describe(pieces.corpus)
        context = knowledge.context(words, knowledge.guide)
        block = pieces.corpus.run(0, len(gold))
        found, _ = context.infer(block)
        examples = Examples.of(block, found, context.traits)
        guess = examples.probabilities([])
        tokens = pieces.tokens_of(as_links(block, found, guess, -1), 0)
        keys = tokens.keys()
        order = np.argsort(-guess, kind="stable")
        likeliest = np.zeros(len(guess), bool)
        likeliest[order[np.unique(keys[order], return_index=True)[1]]] = True
        has_gold = gold.possible.sizes() > 0
        wrong = ~are_among(keys, gold.possible.keys()) & has_gold[tokens.sentences()]
        right = are_among(keys, gold.sure.keys()) & likeliest
        observed = np.column_stack([wrong, right]).astype(float)
        return cls(examples, [side.ids[:, WORD] for side in words], observed, tokens, gold)

    def tables(self, weights: LinkWeights) -> list[np.ndarray]:
        return [weights.table(k, self.ids[k], view.traits) for k, view in enumerate(self.examples.views)]

    def links(self, weights: LinkWeights, threshold: float) -> Links:
        probabilities = self.examples.probabilities(self.tables(weights))
        return Links(self.tokens.starts, self.tokens.pairs, probabilities).above(threshold).merged()

    def check(self, weights: LinkWeights) -> None:
        """Refuse gold that is swapped, shifted or out of step with what the model finds, or only partial."""
        try:
            diagnose(self.gold, self.links(weights, 0.5))
        except InputError as error:
            raise GoldError(error.cause) from None
        gold = self.gold.possible
        sure = self.links(weights, SURE)
        sure = sure.where(gold.sizes()[sure.sentences()] > 0)
        passed_over = ~np.isin(_tokens(sure), _tokens(gold)).any(axis=1)
        if passed_over.sum() > MOST_PASSED_OVER * len(passed_over) + SPARE_LINKS:
            raise GoldError(
                f"the gold seems to link only some of the words: {passed_over.mean():.0%} of the model's "
                "surest links join two that it leaves unlinked; link every word that has a translation"
            )


def _tokens(links: Links) -> np.ndarray:
    """(links, 2): a number for each of a link's two tokens."""
    return (links.sentences()[:, None] * MAX_TOKENS + links.pairs) * 2 + [0, 1]


def gold_pairs(corpus: Corpus, gold: Gold) -> tuple[Corpus, Gold]:
    """The gold's pairs and their links. Refuses links that cannot be theirs."""
    gold = gold.trimmed() if gold.numbers is None else gold
    if not len(gold.sure.pairs):
        raise GoldError("the gold has no sure links to learn from")
    if len(gold) > len(corpus):
        cause = f"the gold has links for {len(gold):,} pairs, but the corpus has only {len(corpus):,}"
        raise GoldError(cause, len(corpus))
    lines = gold.pair_numbers() if gold.may_select(len(corpus)) else np.arange(len(gold)) + 1
    pairs = Corpus(corpus[line - 1] for line in lines.tolist())
    lengths = np.column_stack(pairs.run(0, len(pairs)).lengths())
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
