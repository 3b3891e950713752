"""A hidden Markov model of characters, trained by Baum-Welch: the baseline for letter classes.

State s starts with probability start[s], moves on by transitions[s, s'] and emits emissions[s, x].
"""

from typing import Any, Self

import numpy as np

from countwise._support.compiled import jit
from countwise._support.symbols import Numbering
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.lm.alphabet import one_string
from countwise.model import Learned, Model, State, load
from countwise.progress import progress

FLOOR = 1e-12  # added to every expected count, so that no probability underflows to zero


@jit(fastmath=True)
def forward_backward(
    text: np.ndarray, start: np.ndarray, transitions: np.ndarray, emissions: np.ndarray
) -> tuple[float, tuple[np.ndarray, ...]]:
    """ln P(text), and the expected counts of starts (S,), transitions (S, S) and emissions (S, V).

    forward[t] = P(state t | text[:t + 1]) and scale[t] = P(text[t] | text[:t]). `backward` is divided
    by the same scales, so forward[t] * backward is the posterior of state t.
    """
    states = len(start)
    forward = np.zeros((len(text), states))
    scale = np.zeros(len(text))
    for t, x in enumerate(text):
        for s in range(states):
            arriving = start[s] if t == 0 else 0.0
            for r in range(states if t else 0):
                arriving += forward[t - 1, r] * transitions[r, s]
            forward[t, s] = arriving * emissions[s, x]
            scale[t] += forward[t, s]
        for s in range(states):
            forward[t, s] /= scale[t]

    moved = np.zeros_like(transitions)
    emitted = np.zeros_like(emissions)
    backward = np.ones(states)
    ahead = np.zeros(states)
    for t in range(len(text) - 1, -1, -1):
        for s in range(states):
            emitted[s, text[t]] += forward[t, s] * backward[s]
            ahead[s] = emissions[s, text[t]] * backward[s] / scale[t]
        for r in range(states if t else 0):
            backward[r] = 0.0
            for s in range(states):
                onward = transitions[r, s] * ahead[s]
                backward[r] += onward
                moved[r, s] += forward[t - 1, r] * onward
    return np.log(scale).sum(), (start * ahead, moved, emitted)


class LetterHMM(Model):
    """The best of `restarts` runs of Baum-Welch from random parameters.

    Each run takes all its `iterations`: EM can sit on a plateau for hundreds of them, so a small gain
    is no sign of the end. Initial parameters differ from uniform by up to the fraction `spread`.
    """

    name = "letter-hmm"
    saved_fields = "alphabet", "characters", "training_log"
    saved_arrays = "start", "transitions", "emissions"
    alphabet = Learned[str]()
    characters = Learned[int | None]()  # in the training text; version 1 files do not say
    start = Learned[np.ndarray]()
    transitions = Learned[np.ndarray]()
    emissions = Learned[np.ndarray]()

    def __init__(
        self, states: int = 2, iterations: int = 200, restarts: int = 6, spread: float = 1.0, seed: int = 0
    ) -> None:
        if min(states, iterations, restarts) < 1 or not 0 < spread <= 1:
            raise InputError("states, iterations and restarts must be at least 1, and spread in (0, 1]")
        self.states = states
        self.iterations = iterations
        self.restarts = restarts
        self.spread = spread
        self.seed = seed

    def fit(self, text: str) -> Self:
        alphabet = Numbering()
        symbols = _encode(text, alphabet)
        random = np.random.default_rng(self.seed)
        shapes = self.states, (self.states, self.states), (self.states, len(alphabet))
        nats = np.empty((self.restarts, self.iterations + 1))
        results = []
        for run in progress(range(self.restarts), "Baum-Welch"):
            counts = [1 + random.uniform(-self.spread, self.spread, shape) for shape in shapes]
            for iteration in range(self.iterations + 1):
                parameters = list(map(_normalised, counts))
                log_probability, counts = forward_backward(symbols, *parameters)
                nats[run, iteration] = log_probability / len(text)
            results.append(parameters)
        self.start, self.transitions, self.emissions = results[nats[:, -1].argmax()]
        self.alphabet = "".join(alphabet)
        self.characters = len(text)
        self.training_log = _log(nats)
        return self

    def log_likelihood(self, text: str) -> float:
        """Nats a character. The text may open in any state: one training text has only one start."""
        alphabet = Numbering(self.alphabet)
        start = np.full(self.states, 1 / self.states)
        symbols = _encode(text, alphabet)
        if unseen := list(alphabet)[len(self.alphabet) :]:
            raise InputError(f"the HMM was not trained on {unseen[0]!r}")
        return forward_backward(symbols, start, self.transitions, self.emissions)[0] / len(text)

    def groups(self) -> list[str]:
        """For each state, the characters to which it gives more probability than any other state does."""
        owners = self.emissions.argmax(axis=0)
        return ["".join(self.alphabet[x] for x in np.flatnonzero(owners == s)) for s in range(self.states)]

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return fields | {"characters": None, "training_log": _log(arrays["history"])}, arrays

    def summary(self) -> str:
        nats = max(row["nats"] for row in self.training_log)
        size = f" on {self.characters:,} characters" if self.characters else ""
        return f"{nats:.4f} nats a character{size}; states favour {', '.join(map(repr, self.groups()))}"


def _encode(text: str, alphabet: Numbering) -> np.ndarray:
    if not one_string(text):
        raise InputError("the text is empty")
    return alphabet.add(text).view(np.uint32)  # numba checks signed indices for negative values


def _normalised(counts: np.ndarray) -> np.ndarray:
    counts = counts + FLOOR
    return counts / counts.sum(axis=-1, keepdims=True)


def _log(nats: np.ndarray) -> list[dict[str, Any]]:
    """Nats a character after each iteration of each run; iteration 0 is the random start."""
    return [{"run": run, "iteration": i, "nats": float(x)} for (run, i), x in np.ndenumerate(nats)]


def load_hmm(path: FilePath) -> LetterHMM:
    return load(path, {LetterHMM.name: f"{__name__}:LetterHMM"})
