"""The figures of docs/using-alignments.md that come from the report's data."""

import numpy as np
import pytest

from countwise import datasets
from countwise.alignment import JointHMM, project, read_gold
from figures import trials

pytestmark = [pytest.mark.slow, pytest.mark.real_data("xl-wa/it/test.tsv", "kftt/kftt30k.train.ja")]


def spoiled_scores(pairs, others):
    pairs, faults = trials.spoiled(pairs, [target for _, target in others], 0.03)
    scores = JointHMM().fit(pairs).scores(pairs)
    return scores[faults == "clean"], [scores[faults == fault] for fault in trials.FAULTS]


def test_every_fault_is_caught_at_the_cost_of_a_twentieth_of_the_clean_pairs():
    clean, spoiled = spoiled_scores(datasets.hansards(20_000), datasets.xl_wa("it"))
    caught = [100 * np.mean(scores < np.quantile(clean, 0.05, method="lower")) for scores in spoiled]
    assert np.all(np.greater_equal(caught, [99, 97, 95, 80, 80]))


@pytest.mark.parametrize("language", ["hu", "it", "ru", "ja"])
def test_one_cut_off_serves_every_language(language):
    pairs = datasets.kftt() if language == "ja" else datasets.xl_wa(language, lowercase=False)
    clean, spoiled = spoiled_scores(pairs, datasets.hansards(20_000, lowercase=False))
    lost, *dropped = (100 * np.mean(scores <= 0) for scores in [clean, *spoiled])
    assert round(lost) <= 5 and np.mean(dropped) > 65


@pytest.mark.parametrize(("language", "least"), [("it", 220), ("ru", 154)])
def test_names_are_carried_exactly_and_the_confidence_tells_when(language, least):
    pairs = datasets.xl_wa(language, lowercase=False)
    gold = read_gold(datasets.path(f"xl-wa/{language}/test.tsv"))
    names = [trials.capitalised_spans(source) for source, _ in pairs[: len(gold)]]
    cases = []
    for k, found in enumerate(project(JointHMM().fit(pairs), pairs[: len(gold)], names)):
        for (start, end, _), one in zip(names[k], found, strict=True):
            if (truth := trials.hull(pairs[k], gold.sure[k], start, end)) != (None, None):
                cases.append((one[:2] == truth, one.confidence >= 0.8))
    right, sure = np.transpose(cases)
    assert right.sum() > least and right[sure].mean() > right[~sure].mean() + 0.1
