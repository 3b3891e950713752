from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise import datasets
from countwise.kernels.split_scores import gain
from countwise.lm import BitTree, ChouTree
from countwise.lm.trees import events as all_events
from countwise.lm.trees import grower
from countwise.lm.trees.exchange import Exchange
from countwise.lm.trees.grower import grow
from countwise.lm.trees.paths import NEVER
from countwise.lm.trees.pruning import net_gains, own_gains, predictive_gains, prune
from countwise.lm.trees.questions import best_questions, bit_search, chou_partitions
from countwise.lm.trees.tree import Tree
from figures.chapter_03 import best_partition
from figures.comparison import best_first, shuffled

SIZE = 5
texts = st.lists(st.integers(0, SIZE - 2), min_size=1, max_size=80)


def formula(counts, gini):
    f = np.array([count for count in counts if count]) / max(sum(counts), 1)
    return sum(counts) * (1 - (f**2).sum() if gini else -(f * np.log2(f)).sum())


def events_of(symbols, history=2):
    return all_events.events_of(
        np.array(symbols, np.uint16), np.array([len(symbols)]), history, SIZE, SIZE - 1
    ).merged()


def grown_on(symbols):
    events = events_of(symbols)
    return grow(events, partial(Exchange(3, 2).search, rng=np.random.default_rng(0))).counted(events)


def counts_by_node(tree, events):
    """Dense c(y) at every node, by asking the questions one history at a time."""
    counts = np.zeros((len(tree), SIZE), int)
    for at, count in zip(events.at, events.counts, strict=True):
        node = 0
        counts[0, events.text[at]] += count
        while tree.positions[node] >= 0:
            x = events.text[at - 1 - tree.positions[node]]
            first = tree.subset(node, 0)
            second = tree.subset(node, 1)
            node = tree.children[node] + (x in second or (x not in first and len(second) > len(first)))
            counts[node, events.text[at]] += count
    return counts


@given(texts, st.integers(0, 40))
def test_events_are_the_distinct_ngrams(symbols, history):
    events = events_of(symbols, history)
    grams = [tuple(events.text[at - history : at + 1]) for at in range(history, len(events.text))]
    found = {grams[at - history]: count for at, count in zip(events.at, events.counts, strict=True)}
    assert found == Counter(grams)
    assert (np.diff(events.text[events.at].astype(int)) >= 0).all()


@given(texts, texts)
def test_a_history_is_compared_with_the_latest_example_at_its_leaf(development, other):
    grown = grown_on(development)
    counted = events_of(development)
    own_leaves = grown.tree.route(counted.text, counted.at).leaves
    events = events_of(other)
    leaves = grown.tree.route(events.text, events.at).leaves
    for at, leaf, shared in zip(events.at, leaves, grown.shared(events, leaves), strict=True):
        example = counted.at[own_leaves == leaf].max()
        same = events.text[at - 2 : at] == counted.text[example - 2 : example]
        assert shared == same[::-1].cumprod().sum()


def test_a_sample_draws_each_occurrence_and_not_each_event():
    events = events_of([0, 1] * 2000 + [2, 3, 3, 2, 2, 1, 3, 0, 2, 0, 0, 3, 1, 1], history=2)
    sample = events.sample(0.25, np.random.default_rng(0))
    assert sample.counts.min() > 0 and len(sample.at) < len(events.at)
    assert np.sort(sample.counts)[-2:] == pytest.approx([500, 500], rel=0.15)


@given(texts, texts)
def test_a_tree_counts_symbols_that_its_questions_never_saw(development, other):
    events = events_of(development + other)
    counted = grown_on(development).tree.counted(events)
    counts = counts_by_node(counted.tree, events)
    assert np.array_equal([counted.next_counts(node) for node in range(len(counts))], counts)
    assert np.array_equal(counted.totals, counts.sum(axis=1))


@pytest.mark.parametrize("gini", [False, True])
def test_restarts_find_the_partition_that_exhaustive_search_does(gini):
    rng = np.random.default_rng(0)
    for seed in range(20):
        counts = rng.integers(1, 40, (6, 4))

        def cost(side, counts=counts):
            return formula(counts[side].sum(0), gini) + formula(counts[~side].sum(0), gini)

        least = min(cost(np.array(side)) for side in product([False, True], repeat=6))
        assert cost(best_partition(counts, gini, 400, seed)) == pytest.approx(least)


@given(texts)
def test_node_counts_and_both_observed_subsets(symbols):
    grown = grown_on(symbols)
    events = events_of(symbols)
    tree = grown.tree
    counts = counts_by_node(grown.tree, events)
    assert np.array_equal([grown.next_counts(node) for node in range(len(tree))], counts)
    assert np.array_equal(grown.distinct, (counts > 0).sum(1))
    leaves, unassigned, _ = tree.route(events.text, events.at)
    paths = grown.paths(leaves, events.symbols)
    places = events.at.repeat(np.diff(paths.offsets))
    assert np.array_equal(paths.counts, counts[paths.nodes, events.text[places]])
    assert (unassigned == NEVER).all()
    for node in range(1, len(tree)):
        parent = tree.parents[node]
        observed = events.text[places[paths.nodes == node] - 1 - tree.positions[parent]]
        assert list(tree.subset(parent, node - tree.children[parent])) == sorted(set(observed))


@given(texts, texts)
def test_a_history_takes_the_same_path_alone_as_with_others(development, other):
    tree = grown_on(development).tree
    events = events_of(other)
    alone = [np.ravel(tree.route(events.text, [at])[:2]) for at in events.at]
    assert np.array_equal(np.transpose(tree.route(events.text, events.at)[:2]), alone)


def test_an_unassigned_symbol_follows_its_bit_or_else_the_larger_subset():
    tree = Tree(np.array([0, -1, -1], np.int16), np.array([1, 2, 0, 0, 0, 0]), np.array([0, 1, 2], np.uint16))
    text = np.arange(5, dtype=np.uint16)
    assert np.array_equal(tree.route(text, np.arange(1, 6))[:2], [[1, 2, 2, 2, 2], [NEVER] * 3 + [2, 2]])
    codes = np.array([[0, 0], [0, 1], [0, 1], [1, 0], [1, 1]], np.uint8)
    assert replace(tree, codes=codes).route(text, np.arange(1, 6))[0].tolist() == [1, 2, 2, 1, 2]


def test_a_bit_tree_with_no_threshold_passes_over_bits_that_divide_nothing():
    codes = np.array([[0, 0], [0, 1], [1, 0], [1, 1], [0, 0]])
    events = events_of([0, 1] * 9, history=1).part(slice(1, None))
    grown = [grow(events, bit_search(codes, 1, skip)).leaves for skip in (False, True)]
    assert grown == [1, 2]


@given(texts, texts, st.booleans())
def test_held_out_gains_match_dense_counts(development, held_out, gini):
    grown = grown_on(development)
    events = events_of(held_out)
    tree = grown.tree
    counts = counts_by_node(grown.tree, events)
    own, predictive = np.zeros((2, len(tree)))
    p = {}
    for node in range(len(tree)):
        c = grown.next_counts(node)
        parent = tree.parents[node]
        p[node] = (c + (c > 0).sum() * p.get(parent, 1 / SIZE)) / (c.sum() + (c > 0).sum())
        own[node] += formula(counts[node], gini) * (tree.positions[node] >= 0)
        if node:
            own[parent] -= formula(counts[node], gini)
            predictive[parent] += counts[node] @ np.log2(p[node] / p[parent])
    assert own_gains(tree, events, gini) == pytest.approx(own / len(held_out), abs=1e-9)
    assert predictive_gains(grown, events) == pytest.approx(predictive / len(held_out), abs=1e-9)


def test_pruning_keeps_a_poor_question_only_for_the_sake_of_good_ones_below():
    tree = grown_on(np.random.default_rng(0).integers(0, 4, 300)).tree
    gains = np.full(len(tree), -1.0)
    gains[2] = 1.5
    pruned = prune(tree, gains)
    assert list(pruned.positions) == [tree.positions[0], -1, tree.positions[2], -1, -1]
    assert list(pruned.subset(2, 1)) == list(tree.subset(2, 1))
    gains[2] = 0.5
    assert prune(tree, gains).leaves == 1


def test_stating_a_question_costs_log_n_bits():
    rng = np.random.default_rng(0)
    development = rng.integers(0, 4, 3000)
    held_out = events_of(rng.integers(0, 4, 1096))
    grown = grown_on(development)
    events = events_of(development)
    saved = 3000 * own_gains(grown.tree, events) + 1096 * predictive_gains(grown, held_out)
    assert net_gains(grown, held_out) == pytest.approx(saved - 12)
    assert ChouTree().fit("".join(rng.choice(list("abcd"), 4000))).leaves == 1


def tables_at_nodes(grown, events):
    """For each asking node, c(x, y) at every position, and which x its question sends to side 1."""
    paths = grown.paths(grown.tree.route(events.text, events.at)[0], events.symbols)
    tree = grown.tree
    owner = np.arange(len(events.at)).repeat(np.diff(paths.offsets))
    for node in np.flatnonzero(tree.positions >= 0):
        own = owner[paths.nodes == node]
        tables = np.zeros((events.history, SIZE, SIZE))
        for back, table in enumerate(tables, 1):
            np.add.at(table, (events.text[events.at[own] - back], events.symbols[own]), events.counts[own])
        yield tables, tree.positions[node], np.isin(np.arange(SIZE), tree.subset(node, 1))


def test_no_single_move_raises_the_kernels_gain_after_exchange():
    events = events_of(np.random.default_rng(0).integers(0, 4, 600), history=3)
    grown = grow(events, partial(Exchange(50, 3).search, rng=np.random.default_rng(0))).counted(events)
    assert grown.tree.leaves > 40
    for tables, position, side in tables_at_nodes(grown, events):
        found = gain(tables[position], side)
        assert found > 0 and (gain(tables[position], side ^ np.eye(SIZE, dtype=bool)) < found + 1e-5).all()
        for table in tables[np.count_nonzero(tables.sum(2), axis=1) == 2]:  # these have one question only
            assert gain(table, np.arange(SIZE) == table.sum(1).argmax()) < found + 1e-5


@pytest.mark.parametrize(("gini", "nearest"), [(True, False), (False, True)])
def test_every_node_of_a_level_gets_its_own_best_question(gini, nearest):
    rng = np.random.default_rng(0)
    every = np.array(list(product([False, True], repeat=SIZE)))
    events = events_of(rng.integers(0, 4, 600), history=3)

    def divide(tables, *_):
        return chou_partitions(tables, gini, 200, rng)

    grown = grow(events, partial(best_questions, divide=divide, nearest=nearest)).counted(events)
    assert grown.tree.leaves > 40
    for tables, position, side in tables_at_nodes(grown, events):
        best = np.array([gain(table, every, gini).max() for table in tables])
        assert gain(tables[position], side, gini) == pytest.approx(best[position])
        assert position == np.argmax(best > (1e-6 if nearest else best.max() - 1e-9))


def test_growing_reports_its_progress_level_by_level(monkeypatch):
    shown = []

    def progress(levels, label, total):
        return (shown.append(level / total) for level in levels)

    monkeypatch.setattr(grower, "progress", progress)
    tree = grown_on(np.random.default_rng(0).integers(0, 4, 300)).tree
    assert len(shown) == len(tree.levels) + 1 and 0 < shown[-1] < 1


def test_shuffled_events_keep_their_margins_and_lose_their_information():
    text = datasets.letters()[0][:6000]
    model = BitTree(threshold=0.005, check="cross-entropy").fit(text)
    development, held_out = model.events(text)
    control = shuffled(held_out)
    grown = model.grow(development)
    assert np.array_equal(np.bincount(control.symbols), np.bincount(held_out.symbols, held_out.counts))
    assert sorted(control.at) == sorted(held_out.at.repeat(held_out.counts))
    assert model.checked(grown, held_out).leaves == model.leaves > 5
    assert model.checked(grown, control).leaves == 1


def test_bit_tree_equals_the_handouts_best_first_procedure():
    text = datasets.letters()[0][:6000]
    model = BitTree(threshold=0.005).fit(text)
    code = dict(zip(model.alphabet.labels, model.tree.codes, strict=True))
    development, held_out = (
        [part[i : i + 4] for i in range(len(part) - 3)] for part in (text[:4800], text[4800:])
    )

    def split(grams, position, bit):
        sides = [[gram for gram in grams if code[gram[2 - position]][bit] == side] for side in (0, 1)]
        before, *after = (
            formula(Counter(gram[3] for gram in part).values(), False) for part in (grams, *sides)
        )
        return round(before - sum(after), 6), sides

    def candidate(grams, check, asked):
        permitted = [(position, bit) for position, bit in enumerate(asked) if bit < len(code["e"])]
        question = max(permitted, key=lambda question: split(grams, *question)[0])
        return split(grams, *question)[0], question, grams, check, asked

    frontier = [candidate(development, held_out, (0, 0, 0))]
    permanent = []
    while frontier:
        frontier.sort(key=lambda node: node[0])
        gain, question, grams, check, asked = frontier.pop()
        reduction, checks = split(check, *question)
        if gain > 0 and reduction / len(held_out) > 0.005:
            permanent.append((question, len(grams)))
            asked = tuple(bits + (position == question[0]) for position, bits in enumerate(asked))
            frontier += map(candidate, split(grams, *question)[1], checks, [asked] * 2)
    tree = model.tree
    events = model.events(text)[0]
    order = best_first(tree, own_gains(tree, events))
    sizes = tree.counted(events).totals
    assert len(permanent) > 20
    assert [((tree.positions[node], tree.bits[node]), sizes[node]) for node in order] == permanent


@pytest.mark.real_data
def test_the_handouts_trees_on_its_texts():
    text_a, text_b = datasets.letters()
    assert BitTree(threshold=0.005).fit(text_a).leaves == 67
    assert BitTree(threshold=0.005, check="cross-entropy").fit(text_a).leaves == 25
    assert ChouTree(criterion="gini", threshold=0).fit(text_a).perplexity(text_b) < 7
