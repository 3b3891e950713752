"""Fits the aligner's shipped link weights again: `python -m benchmarks.tuning.link_weights`."""

from collections.abc import Sequence

from countwise import datasets
from countwise.alignment.linker.evidence import EVIDENCE, TRAITS
from countwise.alignment.linker.weights import DEFAULT_FILE, LinkWeights
from countwise.errors import InputError
from countwise.io.outputs import write_text
from figures.chapter_13 import XL_WA, fitted_models, hansards, kftt, xl_wa

# Were French always the large corpus, the weights would take its conventions for an effect of size.
FRENCH_SIZES = (1_000, 10_000, 100_000)


def fitted_weights() -> list[LinkWeights]:
    """The guide and the final weights, from data that `countwise data` downloads."""
    if datasets.is_sample():
        raise InputError("the weights are fitted on the real data; run `countwise data` first")
    return fitted_models([*map(xl_wa, XL_WA), kftt(), *map(hansards, FRENCH_SIZES)])


def weights_text(models: Sequence[LinkWeights]) -> str:
    """As `default_weights` reads them."""
    rows = [["# model", "round", "evidence", *TRAITS]]
    for name, weights in zip(("guide", "final"), models, strict=True):
        for number, table in enumerate(weights.by_trait[:, 0], 1):
            for kind, row in zip(EVIDENCE, table.T, strict=True):
                rows.append([name, str(number), kind, *(f"{weight:.3f}" for weight in row)])
    return "".join("\t".join(row) + "\n" for row in rows)


if __name__ == "__main__":
    write_text(DEFAULT_FILE, [weights_text(fitted_weights())])
