"""How likely is a phrase pair to be a term?

    termhood = log(count) · P(target | source) · P(source | target) · (edges · inside)² · kind

A term begins and ends with a content word, and no list says which those are. "The", "of" and "and" show
themselves in the text: they are frequent, and yet hardly ever stand before a sign or at a sentence's end. A
word's content is how often it stands there, over how often any word does, and at most 1.

    edges     the product of the content of both phrases' first and last words
    inside    the mean content of the better phrase's words; a piece of a sentence has little on both sides
    kind      favours several words, which the lexicon lacks, and disfavours a phrase that is left as it is
"""

import numpy as np

IMAGINED_TOKENS = 30  # of each word, which behave as the average word does
SEVERAL_WORDS = 1.5
UNCHANGED = 0.3


def content_of(phrases: np.ndarray, count: np.ndarray, tokens: np.ndarray, closing: np.ndarray) -> np.ndarray:
    """For one side's phrases, `edges` and `inside`. The last two arguments are counts for each word id.

    An edge word may belong to its phrase though it never closes one, as "mot" does to "mot de passe". So its
    content is at least the share of its tokens that the phrase has.
    """
    usual_rate = (closing[1:].sum() + 1) / (tokens[1:].sum() + 1)
    content = np.minimum((closing / usual_rate + IMAGINED_TOKENS) / (tokens + IMAGINED_TOKENS), 1)
    lengths = np.count_nonzero(phrases, axis=1)
    edge_words = np.array([phrases[:, 0], phrases[np.arange(len(phrases)), lengths - 1]])
    share = count / tokens[edge_words] * (lengths > 1)
    edges = np.clip(share, content[edge_words], 1).prod(axis=0)
    inside = content[phrases].sum(axis=1, where=phrases > 0) / lengths
    return np.array([edges, inside])


def termhood(sides: np.ndarray, count: np.ndarray, agreement: np.ndarray, words: np.ndarray) -> np.ndarray:
    """`sides` is (2, pairs, LONGEST). `agreement` is the product of the two probabilities.

    `words` has each side's `tokens` and `closing`. A word has the same id on both sides.
    """
    edges, inside = np.stack([content_of(sides[k], count, *words[k]) for k in (0, 1)], axis=1)
    kind = np.where(sides[:, :, 1].any(axis=0), SEVERAL_WORDS, 1)
    kind[(sides[0] == sides[1]).all(axis=1)] = UNCHANGED
    return np.log(count) * agreement * (edges.prod(axis=0) * inside.max(axis=0)) ** 2 * kind
