import os
import signal
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from countwise import datasets
from countwise.alignment import IBM1, Corpus, Gold, JointHMM, Links, load_aligner, read_gold, score
from countwise.alignment.corpus import blocks
from countwise.alignment.hmm import expectation, schedule, training
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import LEFT, REACH
from countwise.alignment.hmm.words import CLASS
from countwise.errors import InputError

SAVED = Path(__file__).parents[1] / "saved_models" / "joint-hmm.model"


def made_up_language(size, seed=0):
    """Word k translates as word k. The target swaps some neighbours and has a particle of its own."""
    rng = np.random.default_rng(seed)
    pairs, gold = [], []
    for _ in range(size):
        words = rng.choice(300, rng.integers(3, 12), replace=False, p=(p := 1 / np.arange(1, 301)) / p.sum())
        order = list(range(len(words)))
        for i in range(0, len(words) - 1, 2):
            if words[i] % 3 == 0:
                order[i], order[i + 1] = i + 1, i
        order.insert(rng.integers(len(order)), None)
        pairs.append(([f"s{w}" for w in words], ["zu" if i is None else f"t{words[i]}" for i in order]))
        gold.append([(i, j) for j, i in enumerate(order) if i is not None])
    return pairs, Gold.from_links(Links.from_lists(gold))


PAIRS, GOLD = made_up_language(1500)


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit(PAIRS)


def same(links, others):
    return links == others and np.array_equal(links.posteriors, others.posteriors)


def test_learns_a_made_up_language(model):
    """The default weights often join the particle to a neighbour's partner, as real gold links do."""
    result = score(GOLD, model.align(PAIRS))
    assert result.recall > 0.99 and result.precision > 0.87
    best = model.lexicon().drop_duplicates("source").head(100)
    assert list(best["target"].str[1:]) == list(best["source"].str[1:])
    assert model.lexicon().groupby("source")["probability"].sum().max() <= 1 + 1e-5


@pytest.mark.parametrize("threads", [1, 3])
def test_the_model_is_the_same_bytes_at_any_thread_count(model, threads, tmp_path):
    other = JointHMM(threads=threads).fit(PAIRS)
    model.save(tmp_path / "a")
    other.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert same(other.align(PAIRS), model.align(PAIRS))


@pytest.mark.parametrize("seed", range(3))
def test_repeating_the_input_changes_nothing(model, seed):
    rng, repeated = np.random.default_rng(seed), []
    for k, pair in enumerate(PAIRS):
        earlier = PAIRS[rng.integers(k + 1)]
        copies = [
            PAIRS[0],
            pair,
            [[word.upper() for word in side] for side in earlier],
            [[*side, str(k)] for side in earlier],
        ]
        repeated += [pair, *copies[: rng.integers(5)]]
    other = JointHMM().fit(repeated)
    assert same(other.align(PAIRS), model.align(PAIRS))
    assert np.array_equal(other.scores(PAIRS), model.scores(PAIRS))
    assert f"({len(repeated) - len(PAIRS):,} repeats" in other.summary()


def test_a_reloaded_model_gives_each_pair_the_same_links_in_any_company(model, tmp_path):
    corpus = Corpus(PAIRS)
    model.save(tmp_path / "model")
    loaded, together = load_aligner(tmp_path / "model"), model.align(corpus)
    assert same(loaded.align(corpus), together)
    assert same(Links.concatenate(loaded.align([pair]) for pair in PAIRS[:100]), together[:100])
    assert loaded.lexicon().equals(model.lexicon())


def test_links_are_the_posteriors_above_the_threshold(model):
    for pair in PAIRS[:20]:
        posteriors = model.posteriors(*pair)
        assert posteriors.min() >= 0 and posteriors.max() <= 1
        assert model.align([pair])[0] == list(map(tuple, np.argwhere(posteriors > model.threshold)))


def test_unknown_words_go_by_position_and_spelling_and_case_is_ignored(model):
    assert model.align([("S1 unheard s2", "t1 inconnu T2")])[0] == [(0, 0), (1, 1), (2, 2)]
    assert model.align([("s1 Kolmogorov Markov", "t1 Марков Колмогоров")])[0] == [(0, 0), (1, 2), (2, 1)]


def test_scores_tell_true_pairs_from_mismatched_ones(model):
    new, _ = made_up_language(200, seed=1)
    mismatched = [(source, target) for (source, _), (_, target) in zip(new, new[::-1], strict=True)]
    assert (model.scores(new)[:, None] > model.scores(mismatched)).mean() > 0.98


def test_a_dictionary_settles_what_the_text_cannot():
    pairs = [("red house", "maison rouge")]
    assert JointHMM(dictionary=[("Red", "rouge"), ("house", "maison")]).fit(pairs).align(pairs)[0] == [
        (0, 1),
        (1, 0),
    ]
    assert JointHMM(dictionary={"red": "maison", "house": "rouge"}).fit(pairs).align(pairs)[0] == [
        (0, 0),
        (1, 1),
    ]


def test_a_dictionary_covers_words_that_training_never_met():
    with pytest.warns(UserWarning, match="no entry"):
        model = JointHMM(dictionary=[("owl", "hibou"), ("fox", "renard")]).fit(PAIRS[:200])
    assert model.align([("owl fox", "renard hibou")])[0] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("pairs", [[("", "")], [("a", "")], [("", "x"), ("a", "x"), ("a b", "")]])
def test_empty_sides_get_no_links_and_no_nan(pairs):
    model = JointHMM().fit(pairs)
    assert [bool(links) for links in model.align(pairs)] == [bool(e and f) for e, f in pairs]
    assert not np.isnan(model.scores(pairs)).any()


def test_a_very_long_pair_is_aligned(model):
    source = [f"s{w}" for w in np.tile(np.random.default_rng(0).permutation(100), 11)]
    links = model.align([(source, [f"t{word[1:]}" for word in source])])[0]
    assert links == [(i, i) for i in range(1100)]


@pytest.mark.parametrize("length", [4, 1100])
@pytest.mark.parametrize("kinds", [1, 2, 1100])
def test_a_pair_with_nothing_to_go_by_but_order_gets_the_diagonal(length, kinds):
    pair = [[f"{side}{k % kinds}" for k in range(length)] for side in "st"]
    links = JointHMM().fit([pair]).align([("", ""), pair])
    assert links[0] == [] and links[1] == [(i, i) for i in range(length)]


def test_the_summary_says_what_was_learned_from_how_much(model):
    assert repr(JointHMM()) == "JointHMM(threshold=0.4), not fitted"
    assert f"{len(model.lexicon())} translations between 300 and 301 words, from 1,500 sent" in repr(model)


def test_a_mismatched_pair_gets_no_diagonal(model):
    assert len(model.align([("s1 s2 s3 s4 s5 s6", "t7 t8 t9 t10 t11 t12")])[0]) <= 1


def test_a_table_with_little_room_keeps_the_strongest_pairs(monkeypatch):
    monkeypatch.setattr(training, "PAIRS_A_WORD", 2)
    monkeypatch.setattr(training, "SPARE_PAIRS", 0)
    model = JointHMM().fit(PAIRS)
    assert max(step["word pairs"] for step in model.training_log) <= 2 * (301 + 302)
    assert score(GOLD, model.align(PAIRS)).recall > 0.95


def test_early_passes_sample_a_large_corpus_and_the_last_reads_it_all():
    for count in (1, 2, 13, 1000):
        samples = [step.blocks for step in schedule.passes(count, Hyperparameters())]
        assert samples[-1] == list(range(count))
        assert all(sample and len(set(sample)) == len(sample) for sample in samples)
    assert sum(map(len, samples[:-1])) < 50


def test_an_interrupted_fit_leaves_the_model_as_it_was(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    model = JointHMM().fit(PAIRS[:200])
    described, links = repr(model), model.align(PAIRS[:200])
    monkeypatch.setattr(training, "expected_counts", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.fit([("a", "x")])
    assert repr(model) == described and same(model.align(PAIRS[:200]), links)


def test_a_pair_gets_the_same_result_whichever_part_of_a_block_it_falls_in(model, monkeypatch):
    links = model.align(PAIRS[:200])
    scores = model.scores(PAIRS[:200])
    monkeypatch.setattr(schedule, "PART_CELLS", 3000)
    assert same(model.align(PAIRS[:200]), links)
    assert np.array_equal(model.scores(PAIRS[:200]), scores)


def test_a_link_counts_as_the_product_of_its_posteriors(model):
    corpus = Corpus([("s1 s1 s2", "t1 t2 t2")])
    context = model.knowledge.context(model.knowledge.describe(corpus))
    found, _ = context.infer(corpus.block(0), neighbours=False)
    counts = expectation.expected_counts(context, corpus.block(0), schedule.Pass([0], False, False, False))
    assert counts.links == pytest.approx(found.forward @ found.reverse, abs=0.01)


def test_jumps_follow_the_words(model):
    """Only a word whose number divides by 3 changes places with the next."""
    classes = model.knowledge.indexes[0].describe(["s3", "s4"]).ids[:, CLASS]
    mover, stayer = model.knowledge.jumps[0, LEFT, classes, REACH + 3]
    assert mover > 1.5 * stayer


def test_the_lexicon_of_a_large_corpus_counts_every_pair(monkeypatch):
    """Each word has one translation, so its links are its tokens. Here are a hundred blocks."""
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 15)
    settings = Hyperparameters(skip_repeats=False, link_model=False)
    pairs = [(source, [f"t{word[1:]}" for word in source]) for source, _ in PAIRS]
    lexicon = JointHMM(hyperparameters=settings).fit(pairs).lexicon()
    counts = lexicon.drop_duplicates("source").set_index("source")["count"]
    for word, tokens in Counter(word for source, _ in PAIRS for word in source).most_common(30):
        assert 0.93 * tokens < counts[word] <= tokens


def edited(pair, rng):
    """With one word of each side replaced, each at a place of its own."""
    sides = [list(side) for side in pair]
    for side, letter in zip(sides, "st", strict=True):
        side[rng.integers(len(side))] = f"{letter}{rng.integers(300)}"
    return sides


def test_near_copies_add_little_to_the_counts_and_nothing_to_the_jumps():
    rng = np.random.default_rng(0)
    once = [pair for pair in PAIRS if len(pair[0]) > 8]
    copied = once + [edited(pair, rng) for pair in once * 4]
    plain, with_copies = (JointHMM().fit(pairs).knowledge for pairs in (once, copied))
    assert with_copies.counts.links < 1.1 * plain.counts.links
    assert with_copies.counts.jumps.sum() < 1.1 * plain.counts.jumps.sum()
    assert with_copies.indexes[0].tokens.sum() < 1.1 * plain.indexes[0].tokens.sum()


def test_a_template_teaches_the_words_that_fill_it():
    fillers = dict(zip(["owl", "fox", "hen", "bee"], ["hibou", "renard", "poule", "abeille"], strict=True))
    filled = [(f"s1 s2 s4 {e} s5 s7 s8", f"t1 t2 t4 {f} t5 t7 t8") for e, f in fillers.items()]
    best = JointHMM().fit(PAIRS + filled).lexicon().drop_duplicates("source").set_index("source")["target"]
    assert dict(best[list(fillers)]) == fillers


def test_an_entry_counts_by_its_probability_and_a_word_has_two_links_at_most():
    entries = [("owl", "hibou", 0.5), ("fox", "renard"), ("s1", "t1"), *(("hen", f"t{k}") for k in (7, 8))]
    lexicon = JointHMM(dictionary=[*entries, ("bee", "t9", 0.01)]).fit(PAIRS[:50]).lexicon()
    counts = lexicon.groupby("source")["count"].sum()
    assert list(counts.reindex(["owl", "fox", "hen", "bee"], fill_value=0)) == [0.5, 2, 2, 0]


def test_a_target_word_too_has_two_links_at_most():
    entries = [("s1", "t1"), ("owl", "hibou"), ("owls", "hibou")]
    lexicon = JointHMM(dictionary=entries).fit(PAIRS[:50]).lexicon()
    assert list(lexicon[lexicon["target"] == "hibou"]["count"]) == [1, 1]


def test_a_table_of_every_word_pair_does_not_overwhelm_the_corpus():
    pairs = PAIRS[:300]
    met = Counter((e, f) for source, target in pairs for e in source for f in target)
    tokens = Counter(e for source, target in pairs for e in source * len(target))
    table = [(e, f, count / tokens[e]) for (e, f), count in met.items()]
    lexicon = IBM1().fit(pairs).lexicon()[["source", "target", "probability"]].itertuples(index=False)
    plain, *others = (
        score(GOLD[:300], JointHMM(dictionary=entries).fit(pairs).align(pairs)).aer
        for entries in ([], table, list(met), list(lexicon))
    )
    assert max(others) < plain + 0.01


def test_every_output_is_the_same_after_reloading(tmp_path):
    """The last token occurs only in a repeat, and would be cut into pieces if it were unknown."""
    pairs = [*PAIRS[:300], [[*side, "(1,2)."] for side in PAIRS[0]]]
    corpus = Corpus(pairs)
    model = JointHMM().fit(corpus)
    model.save(tmp_path / "model")
    loaded = load_aligner(tmp_path / "model")
    assert loaded.spans(pairs).json_lines() == model.spans(corpus).json_lines()
    assert loaded.score_parts(pairs).equals(model.score_parts(corpus))
    assert np.array_equal(loaded.posteriors(*pairs[-1]), model.posteriors(*pairs[-1]))
    assert repr(loaded) == repr(model)


@pytest.mark.parametrize("path", [SAVED, SAVED.parent / "version-2" / SAVED.name])
def test_a_model_of_an_earlier_release_opens(path):
    model = load_aligner(path)
    links = model.align([("the blue flower", "la fleur bleue"), ("a castle", "un château")])
    assert links.pharaoh() == "0-0 1-2 2-1\n0-0 1-1\n"
    assert model.lexicon().set_index("source").loc[["house"], "target"].iloc[0] == "maison"


def test_misuse_gets_a_message():
    with pytest.raises(InputError, match="fit"):
        JointHMM().align([("a", "x")])
    with pytest.raises(InputError, match="no sentence pairs"):
        JointHMM().fit([])
    with pytest.raises(InputError, match="threshold"):
        JointHMM(threshold=50)


@pytest.mark.real_data
def test_accuracy_on_hansards():
    corpus = Corpus(datasets.hansards(10_000))
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    assert score(gold, JointHMM().fit(corpus).align(corpus)).aer <= 0.046


@pytest.mark.real_data
def test_guided_passes_do_not_starve_a_small_corpus_of_links():
    corpus = Corpus(datasets.hansards(0))
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    assert score(gold, JointHMM().fit(corpus).align(corpus)).aer <= 0.1


def test_an_adaptive_cluster_that_starts_with_no_worker_gets_work():
    distributed = pytest.importorskip("distributed")
    settings = {"processes": False, "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=0, **settings) as cluster:
        cluster.adapt(minimum=0, maximum=1, interval="50ms", wait_count=100)
        with distributed.Client(cluster, set_as_default=False) as client:
            links = JointHMM(client=client).fit(PAIRS[:50]).align(PAIRS[:50])
    assert same(links, JointHMM().fit(PAIRS[:50]).align(PAIRS[:50]))


class TestOnDask:
    @pytest.fixture(scope="class")
    @staticmethod
    def client():
        distributed = pytest.importorskip("distributed")
        settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
        with (
            distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
            distributed.Client(cluster, set_as_default=False) as client,
        ):
            yield client

    def test_the_command_gives_the_local_links(self, client, model, run_countwise):
        text = "".join(f"{' '.join(source)} ||| {' '.join(target)}\n" for source, target in PAIRS)
        done = run_countwise(
            "align", "-", "--posteriors", "--scheduler", client.scheduler.address, stdin=text
        )
        assert done.stdout == model.align(PAIRS).pharaoh(posteriors=True)

    def test_a_worker_killed_mid_pass_changes_nothing(self, client, model, monkeypatch):
        pids, cut, killed = client.run(os.getpid), schedule.runs, []

        def pieces_and_a_kill(block, size):
            for number, piece in enumerate(cut(block, size)):
                if number == 3 and not killed:  # three pieces are under way, and the model is on a worker
                    while not (holders := [w for w, keys in client.has_what().items() if keys]):
                        pass
                    os.kill(pids[holders[0]], signal.SIGKILL)
                    killed.append(holders[0])
                yield piece

        monkeypatch.setattr(schedule, "runs", pieces_and_a_kill)
        links = JointHMM(client=client).fit(PAIRS).align(PAIRS)
        assert killed[0] not in client.nthreads()
        assert same(links, model.align(PAIRS))
