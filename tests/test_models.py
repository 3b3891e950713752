"""What holds for every model: one convention, and files that keep opening."""

import json
import pickle
import zipfile
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import countwise
from countwise import lm
from countwise.alignment import Aligner, Corpus, load_aligner, project
from countwise.catalogue import CLASSES, model_class
from countwise.errors import InputError, NotFittedError
from countwise.lm import load as load_language_model
from countwise.maxent import load_classifier

SAVED = Path(__file__).with_name("saved_models")
TEXT = "the cat sat on the mat. a rat ate the hat, and that is that. so the cat ate the rat."
PAIRS = [("the house", "la maison"), ("the door", "la porte"), ("a house", "une maison")]
NAMES = ["Zolamine", "Fexazol", "Aldbury", "Wexford"], ["drug", "drug", "place", "place"]
LEARNERS = [name for name in CLASSES if name != "diagonal"]


def fitted(name):
    model = model_class(name)(**({"trees": 2} if name == "forest" else {}))
    data = NAMES if name == "maxent" else [PAIRS if isinstance(model, Aligner) else TEXT]
    assert model.fit(*data) is model
    return model


def answer(model):
    """What the model makes of a fixed input, as numbers."""
    if isinstance(model, Aligner):
        return model.posteriors("the house", "la maison")
    if model.name == "maxent":
        return model.predict_proba(NAMES[0])
    if model.name == "word-classes":
        return model.mutual_information(2)
    return model.emissions if model.name == "letter-hmm" else model.surprisal("the cat")


def outputs(model, lines):
    """All that the model gives for some lines. An aligner gets each beside the next."""
    if isinstance(model, Aligner):
        pairs = Corpus(pairwise(lines))
        found = [model.align(pairs).pharaoh("posteriors" in model.offers), model.spans(pairs).json_lines()]
        found += [model.posteriors(*pairs[0]), project(model, pairs, [[(0, 1, "x")]] * len(pairs))]
        if "scores" in model.offers:
            found.append(model.scores(pairs))
        if "lexicon" in model.offers:
            found.append(model.lexicon().to_dict())
        return found
    if model.name == "maxent":
        return [model.predict_proba(lines), model.explain(lines[0]).votes, model.top_features(0), model.coef_]
    if model.name == "word-classes":
        return [model.paths(), model.class_numbers(), model.mutual_information(), model.linkage]
    if model.name == "letter-hmm":
        return [model.groups(), model.log_likelihood(lines[0])]
    text = "\n".join(lines)
    found = [model.surprisal(text), list(model.score_lines(lines)), model.next_probabilities(lines[0])]
    return [*found, model.sample(9), str(model.explain(lines[0])) if hasattr(model, "explain") else ""]


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["model.json"])
    change(header, members)
    with zipfile.ZipFile(changed := path.with_name("changed"), "w") as archive:
        for name, content in (members | {"model.json": json.dumps(header)}).items():
            archive.writestr(name, content)
    return changed


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_says_when_it_is_not_fitted(name, tmp_path):
    model = model_class(name)()
    assert repr(model).endswith("not fitted")
    for use in (answer, lambda model: model.save(tmp_path / "model"), lambda model: model.training_log):
        with pytest.raises(NotFittedError, match="call fit first"):
            use(model)


@pytest.mark.parametrize("name", CLASSES)
def test_a_model_comes_back_whole_from_its_file_and_from_a_pickle(name, tmp_path):
    (model := fitted(name)).save(tmp_path / "model")
    for again in (countwise.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):
        assert (type(again), repr(again), again.training_log) == (
            type(model),
            repr(model),
            model.training_log,
        )
        np.testing.assert_array_equal(answer(again), answer(model))
    assert "not fitted" not in repr(model) and all(isinstance(row, dict) for row in model.training_log)


tokens = st.sampled_from(["a", "the", "The", "cat", "cat,", "l'eau", "Mr.", "(é)", "1,5", "."])
some_lines = st.lists(st.lists(tokens, min_size=1, max_size=6).map(" ".join), min_size=3, max_size=6)


@pytest.mark.parametrize(
    ("name", "words"), [*((name, False) for name in CLASSES), *((name, True) for name in lm.MODELS)]
)
@settings(max_examples=6)
@given(lines=some_lines, others=some_lines)
def test_every_output_is_the_same_after_reloading(name, words, tmp_path, lines, others):
    model = model_class(name)(**({"trees": 2} if name == "forest" else {}))
    if isinstance(model, Aligner):
        model.fit(pairwise(lines))
    elif name == "maxent":
        model.fit(lines, np.arange(len(lines)) % 2)
    else:
        model.fit(list(map(str.split, lines)) if words else "\n".join(lines))
    model.save(tmp_path / "model")
    again = countwise.load(tmp_path / "model")
    for text in (lines, lines[:1] + others):
        np.testing.assert_equal(outputs(again, text), outputs(model, text))


@pytest.mark.parametrize("name", CLASSES)
def test_a_file_that_lacks_a_field_or_an_array_is_refused(name, tmp_path):
    fitted(name).save(path := tmp_path / "model")
    fields, arrays = countwise.load(path).state()
    for field in fields:
        with pytest.raises(InputError, match="damaged"):
            countwise.load(rewritten(path, lambda header, _, field=field: header["fields"].pop(field)))
    for array in arrays:
        with pytest.raises(InputError, match="damaged"):
            countwise.load(rewritten(path, lambda _, members, array=array: members.pop(f"{array}.npy")))


@pytest.mark.parametrize("folder", [SAVED, *SAVED.glob("version-*")], ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", CLASSES)
def test_released_files_open_and_can_be_saved_again(folder, name, tmp_path):
    model = countwise.load(folder / f"{name}.model")
    model.save(tmp_path / "model")
    assert model.name == name and "not fitted" not in repr(model)
    np.testing.assert_array_equal(answer(countwise.load(tmp_path / "model")), answer(model))


@pytest.mark.parametrize("loader", [load_aligner, load_language_model, load_classifier])
def test_a_packages_loader_refuses_other_models(loader):
    with pytest.raises(InputError, match="holds a word-classes model"):
        loader(SAVED / "word-classes.model")
