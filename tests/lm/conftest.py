import random

import pytest


def zipf_sentences(lines, seed):
    """Zipf-distributed words, of which each often calls for the next."""
    rng = random.Random(seed)
    made = []
    for _ in range(lines):
        ranks = [1]
        while rng.random() < 0.85:
            ranks.append(ranks[-1] + 1 if rng.random() < 0.5 else int(rng.paretovariate(0.5)))
        made.append(" ".join(f"w{rank}" for rank in ranks[1:]) + "\n")
    return "".join(made)


@pytest.fixture(scope="session")
def corpus():
    """Makes so many lines, from a seed."""
    return zipf_sentences
