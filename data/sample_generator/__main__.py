from random import Random

from countwise._support import bundled
from data.sample_generator.names import labelled_names
from data.sample_generator.parallel import sentence_pair
from data.sample_generator.prose import letters, prose


def sample_files() -> dict[str, bytes]:
    """Each file's content, in the encoding of the real file that it stands in for."""
    random = Random(0)
    utf8 = {"letters/textA.txt": letters(random, 30_000), "letters/textB.txt": letters(random, 5_000)}
    utf8 |= {f"novels/Sample_{name}.txt": prose(random, 40_000) for name in ("One", "Three", "Two")}
    names = labelled_names(random, {"train": 200, "validate": 50, "test": 50})
    latin1 = {f"proper-nouns/pnp-{split}.txt": text for split, text in names.items()}
    latin1 |= _hansards(random, "test/test", range(1, 161), "wa.nonullalign")
    latin1 |= _hansards(random, "trial/trial", range(1001, 1031), "wa")
    latin1 |= _hansards(random, "training/sample", range(1200), None)
    return {name: text.encode() for name, text in utf8.items()} | {
        name: text.encode("latin-1") for name, text in latin1.items()
    }


def _hansards(random: Random, stem: str, numbers: range, gold: str | None) -> dict[str, str]:
    pairs = {number: sentence_pair(random) for number in numbers}
    line = "<s snum={:04}> {} </s>\n" if gold else "{1}\n"
    files = {
        "e": "".join(line.format(number, " ".join(pair.english)) for number, pair in pairs.items()),
        "f": "".join(line.format(number, " ".join(pair.french)) for number, pair in pairs.items()),
    }
    if gold:
        files[gold] = "".join(
            f"{number:04} {i} {j} {kind}\n" for number, pair in pairs.items() for i, j, kind in pair.links
        )
    return {f"hansards/{stem}.{suffix}": text for suffix, text in files.items()}


if __name__ == "__main__":
    for name, content in sample_files().items():
        (bundled.SAMPLE / name).parent.mkdir(parents=True, exist_ok=True)
        (bundled.SAMPLE / name).write_bytes(content)
