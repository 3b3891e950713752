"""Placeholders and tags find their twins, also under a model that has never seen one."""

import pytest

from countwise.alignment import Corpus, JointHMM, Links
from countwise.alignment.corpus.twins import Twins


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit([("The house, please.", "La maison, merci."), ("The flower!", "La fleur!")])


@pytest.mark.parametrize(
    ("source", "target", "twins"),
    [
        ("{0} was removed by {1}.", "{1} a retiré {0}.", {("{0}", 13), ("{1}", 0)}),
        ("Copy %1$s to %2$s", "Vers %2$s, copier %1$s", {("%1$s", 18), ("%2$s", 5)}),
        ("%1, %2", "%2 (%1)", {("%1", 4), ("%2", 0)}),
        ("<b>house</b><br/>", "<br/><b>maison</b>", {("<b>", 5), ("</b>", 14), ("<br/>", 0)}),
        ('<a href="x">The</a>', 'La <a href="x">x</a>', {("<a", 3), ('href="x">', 6), ("</a>", 16)}),
    ],
)
def test_markup_is_linked_to_its_twin_alone(model, source, target, twins):
    links = model.spans([("a", "b"), (source, target)])[1]
    found = [(source[a:b], c, p) for a, b, c, _, p in links if source[a:b] in dict(twins)]
    assert sorted(found) == sorted((piece, place, 1) for piece, place in twins)


def relinked(source, target, links):
    given = Links([0, len(links)], links, [0.75] * len(links))
    return Twins(Corpus([("%s", "%s"), (source, target)])).linked(given, 1)[0]


def test_placeholders_follow_their_arguments():
    assert relinked("%s %s %d", "%2$s %3$d %1$s", [(0, 0)]) == [(0, 2), (1, 0), (2, 1)]
    assert relinked("%s %s", "%s %s", [(0, 1), (1, 0)]) == [(0, 0), (1, 1)]


def test_repeated_tags_follow_the_model():
    assert relinked("<b> <b>", "<b> <b>", [(0, 1), (1, 0)]) == [(0, 1), (1, 0)]
    assert relinked("<b> <b>", "<b> <b>", []) == [(0, 0), (1, 1)]


def test_what_has_no_twin_keeps_the_models_links():
    assert relinked("<file> a %s", "%s <fichier> x", [(0, 1), (1, 0), (1, 2)]) == [(0, 1), (1, 2), (2, 0)]
