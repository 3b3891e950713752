"""The joint HMM's kernels against brute force."""

import re
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise._support.arrays import starts_of
from countwise.alignment import Corpus, JointHMM
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.emissions import LEAST_EMISSION, LEAST_LIKENESS, cell_emissions
from countwise.alignment.hmm.forward_backward import FAR_SPAN, LEAST_POSTERIORS, Weights, likely_links
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import AFTER, AHEAD, BEFORE, BUCKETS, LEFT, REACH, count_jumps
from countwise.alignment.hmm.pair_counts import PairCounts, added, grouped
from countwise.alignment.hmm.translation import UNSEEN_LINKS, WORD_PRIOR, estimate_translation

CLASSES = 4
EDGE = CLASSES


def enumerate_paths(given, emitted, emission, jumps, null_odds):
    """Posteriors (given, emitted) and the total weight, from every alignment in turn."""
    n, m = emission.shape
    jumps = jumps.astype(float)
    given, emitted = [EDGE, *given, EDGE], [EDGE, *emitted, EDGE]
    far = FAR_SPAN / (n + FAR_SPAN + 1)

    def jump(i, to, j):
        bucket = np.clip(to - i + REACH + 1, 0, BUCKETS - 1)
        beyond = abs(to - i) - REACH - 1
        share = far * (1 - far) ** beyond if beyond >= 0 else 1
        by_step = jumps[BEFORE, emitted[j - 1], bucket] * jumps[AFTER, emitted[j], bucket]
        return jumps[LEFT, given[i], bucket] * jumps[AHEAD, given[i + 1], bucket] * share * by_step

    posteriors, total = np.zeros((n + 1, m)), 0
    for path in product(range(n + 1), repeat=m):
        weight, i = 1.0, 0
        for j, to in enumerate(path, 1):
            weight *= jump(i, to, j) * emission[to - 1, j - 1] if to else null_odds
            i = to or i
        weight *= jump(i, n + 1, m + 1)
        posteriors[path, range(m)] += weight
        total += weight
    return posteriors[1:] / total, total


def random_case(shapes, seed=0):
    rng = np.random.default_rng(seed)
    source_starts, target_starts = (starts_of(side) for side in zip(*shapes, strict=True))
    source, target = (
        rng.integers(CLASSES, size=s[-1], dtype=np.int32) for s in (source_starts, target_starts)
    )
    emissions = [np.exp(rng.normal(0, 2, shape)).astype(np.float32) for shape in shapes]
    jumps = rng.uniform(0.2, 1, (2, 4, CLASSES + 1, BUCKETS)).astype(np.float32)
    return Block(source, source_starts, target, target_starts), emissions, jumps, 0.3


def test_posteriors_and_weights_equal_full_enumeration():
    shapes = [(1, 1), (3, 2), (0, 3), (4, 4), (11, 2), (2, 0), (1, 12), (2, 9), *[(2, 3), (3, 1)] * 6]
    block, emissions, jumps, null_odds = random_case(shapes)
    found, log_weights = likely_links(block, Weights(np.concatenate(emissions, axis=None), jumps, null_odds))
    expected = []
    for k, emission in enumerate(emissions):
        if not emission.size:
            assert not log_weights[:, k].any()
            continue
        source, _, target, _ = block.cut(k, k + 1)
        forward, forward_total = enumerate_paths(source, target, emission, jumps[0], null_odds)
        reverse, reverse_total = enumerate_paths(target, source, emission.T, jumps[1], null_odds)
        assert log_weights[:, k] == pytest.approx(np.log([forward_total, reverse_total]), abs=1e-4)
        expected += [
            (
                block.source_starts[k] + i,
                block.target_starts[k] + j,
                forward[i, j],
                reverse[j, i],
                emission[i, j],
            )
            for i, j in np.argwhere(forward + reverse.T > LEAST_POSTERIORS)
        ]
    np.testing.assert_allclose(np.column_stack(found), expected, atol=1e-5)


def test_jump_counts_of_certain_links_are_the_jumps_made():
    given, emitted = np.array([1, 0, 9, 10], np.int32), np.array([0, 2, 3, 4], np.int32)
    given_classes, emitted_classes = np.arange(11, dtype=np.int32) % CLASSES, np.zeros(5, np.int32)
    counts = np.zeros((4, CLASSES + 1, BUCKETS), np.float32)
    sides = Block(given_classes, np.array([0, 10, 11]), emitted_classes, np.array([0, 4, 5]))
    count_jumps(given, emitted, np.ones(4, np.float32), sides, np.ones(2, bool), counts)
    expected = np.zeros_like(counts[:2])
    made = [(EDGE, 0, 2), (1, 2, -1), (0, 1, REACH + 1), (1, EDGE, 1), (EDGE, 2, 1), (2, EDGE, 1)]
    for left, ahead, distance in made:
        expected[[LEFT, AHEAD], [left, ahead], distance + REACH + 1] += 1
    np.testing.assert_array_equal(counts[:2], expected)
    np.testing.assert_array_equal(counts.sum(axis=1), [expected[LEFT].sum(axis=0)] * 4)


@given(st.lists(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(1, 4))), min_size=1))
def test_pair_counts_add_up_as_a_counter_does(batches):
    sums, squares, parts = Counter(), Counter(), []
    for batch in batches:
        source, target, weights = np.array(batch, np.int32).reshape(-1, 3).T.copy()
        parts.append(PairCounts.of_links(source, target, weights.astype(np.float32)))
        for e, f, weight in batch:
            sums[e, f] += weight
            squares[e, f] += weight**2
    total = added(parts)
    assert sorted(zip(*total, strict=True)) == sorted((*pair, sums[pair], squares[pair]) for pair in sums)
    assert list(total.source) == sorted(total.source)
    assert (
        sorted(total.strongest(3).sums)
        == sorted(total.sums)[len(total.sums) - len(total.strongest(3).sums) :]
    )
    assert len(total.strongest(3).sums) <= 3


@given(st.lists(st.integers(0, 9)))
def test_grouped_is_a_stable_argsort(keys):
    keys = np.array(keys, np.int32)
    np.testing.assert_array_equal(grouped(keys), np.argsort(keys, kind="stable"))


def common_letters(a, b):
    table = np.zeros((len(a) + 1, len(b) + 1), int)
    for (i, x), (j, y) in product(enumerate(a), enumerate(b)):
        table[i + 1, j + 1] = table[i, j] + 1 if x == y else max(table[i, j + 1], table[i + 1, j])
    return table[-1, -1]


def test_emissions_follow_the_back_off_formula_for_frequent_rare_and_unknown_words():
    rng = np.random.default_rng(1)
    words = ["".join(rng.choice(list("abc"), rng.integers(1, 9))) for _ in range(60)]
    pairs = [[[words[w] for w in rng.zipf(1.4, 5) % 60] for _ in "ef"] for _ in range(80)]
    model, corpus = JointHMM(hyperparameters=Hyperparameters(stems=(4, 2))).fit(pairs[:40]), Corpus(pairs)
    knowledge = model.knowledge
    context = knowledge.context(knowledge.describe(corpus))
    source, target = context.languages
    block = corpus.block(0)
    translation = knowledge.translation
    assert all(len(level.values) for level in translation.levels)

    def level(k, e, f):
        """What a level gives to two words, and the share that it hands down."""
        starts, targets, values = translation.levels[k]
        row = slice(*starts[source.ids[e, k] :][:2])
        n_e, d_e = translation.totals[k][0][:, source.ids[e, k]] + WORD_PRIOR
        n_f, d_f = translation.totals[k][1][:, target.ids[f, k]] + WORD_PRIOR
        return values[row][targets[row] == target.ids[f, k]].sum() / (n_e * n_f), d_e * d_f / (n_e * n_f)

    def emission(e, f):
        a, b = (re.sub(r"(.)\1+", r"\1", w) for w in (corpus.source_words[e], corpus.target_words[f]))
        likeness = (a[0] == b[0]) * common_letters(a, b) / ((len(a) + len(b)) / 2 + 1)
        excess = max(likeness - LEAST_LIKENESS, 0) / (1 - LEAST_LIKENESS)
        new = translation.new_pair
        (word, rest), long, short, (ending, _) = (level(k, e, f) for k in range(4))
        stems = long[0] + long[1] * (short[0] + short[1] * new * (1 + 600 * excess**3))
        return LEAST_EMISSION + word + rest * (stems + ending)

    sentences = (block.cut(*span) for span in pairwise(range(len(pairs) + 1)))
    expected = [emission(e, f) for pair in sentences for e in pair.source for f in pair.target]
    np.testing.assert_allclose(
        cell_emissions(block, context.languages, context.levels, 600), expected, rtol=1e-4
    )


def test_a_pair_seen_once_is_left_out_and_its_stems_get_the_count():
    parts = np.array([[0, 1, 2, 3], [0, 1, 1, 2], [0, 1, 1, 2], [0, 1, 2, 2]], np.int32)
    words = np.array([1, 2, 3, 3, 3], np.int32)
    counts = PairCounts.of_links(words, words, np.ones(5, np.float32))
    links = 5 + UNSEEN_LINKS
    translation = estimate_translation(counts, 5, (parts, parts), Hyperparameters(ending_share=0.25))
    by_word, by_stem, _, by_ending = translation.levels
    assert (list(by_word.targets), list(by_word.values)) == ([3], [links * 2])
    assert (list(by_stem.targets), list(by_stem.values)) == ([1], [links * 0.75])
    assert (list(by_ending.targets), list(by_ending.values)) == ([2], [links * 0.25])
    assert translation.new_pair == pytest.approx(links / (2 + UNSEEN_LINKS))
