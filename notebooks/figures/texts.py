"""The training and test texts of chapters 2 to 4: the assignment's, or two parts of the reader's own."""

from typing import NamedTuple

from countwise import datasets
from countwise.display import Setting, literal, say
from countwise.errors import InputError
from countwise.lm.alphabet import visible

OWN_TEXT = Setting(None, like="", least=300)
FEWEST_TO_TEST = 20


class Texts(NamedTuple):
    text_a: str
    text_b: str
    name_a: str  # as captions call them
    name_b: str


def texts(own: str | None) -> Texts:
    if own is None:
        return Texts(*datasets.letters(), "Text A", "Text B")
    cut = len(own) * 6 // 7
    training = own[:cut]
    if len(set(training)) < 2:
        raise InputError("TEXT must hold at least two different characters.")
    unseen = set(own[cut:]).difference(training)
    test = "".join(character for character in own[cut:] if character not in unseen)
    if len(test) < FEWEST_TO_TEST:
        raise InputError("TEXT cannot be tested: the characters of its last seventh hardly occur before it.")
    say(f"Your text gives {len(training):,} characters for training and {len(test):,} for the test.")
    if unseen:
        listed = literal(" ".join(map(visible, sorted(unseen)[:30])))
        say(
            "Characters that never occur in training are left out of the test, "
            f"since each would cost every model more than 20 bits: {listed}"
        )
    return Texts(training, test, "your training text", "your test text")
