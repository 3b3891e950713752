"""Made-up names in five classes. The classes share syllables, so that no classifier is perfect."""

from random import Random

from data.sample_generator.choose import expand, one_of

# A `+` joins the tokens on either side of it.
GRAMMAR = {
    "drug": """COINED + MEDICAL | COINED + MEDICAL FORM | COINED + MEDICAL DOSE | COINED
        | START + MEDICAL - DOSE""",
    "person": "GIVEN FAMILY | GIVEN COINED | GIVEN INITIAL FAMILY | COINED FAMILY",
    "place": """START + SETTLEMENT | COINED | COINED + SETTLEMENT | BEARING START + SETTLEMENT
        | FAMILY FEATURE""",
    "movie": """The MOOD THEME | THEME of the THEME | MOOD THEME | GIVEN FAMILY | THEME in START + SETTLEMENT
        | COINED | The THEME SEQUEL | GIVEN + 's THEME""",
    "company": """COINED TRADE LEGAL | FAMILY LEGAL | FAMILY & FAMILY | MOOD TRADE LEGAL
        | COINED + MEDICAL LEGAL""",
    "COINED": "START + MIDDLE | START + MIDDLE + MIDDLE",
    "FAMILY": "START + PATRONYM | COINED + PATRONYM",
    "START": one_of(
        "Al Bel Car Dor El Fen Gal Har Is Jor Kel Lan Mar Nor Ox Pen Quin Ros Sal Tor Ul Ven Wil Xan Yar Zan"
    ),
    "MIDDLE": one_of("a i o en ar el on ri ta lo mi ve du cor né"),
    "MEDICAL": one_of("ex ol ine in cin zole pril max dryl vax"),
    "FORM": one_of("Tablets Cream Plus Forte Syrup Gel Injection Drops"),
    "DOSE": one_of("XR 50 200 D HC 10"),
    "GIVEN": one_of("Anna John Maria Peter Helen Omar Lucy Hugo Irene Kenji Rosa Simon Vera Walter Chloé"),
    "INITIAL": one_of("J. A. M. R. L."),
    "PATRONYM": one_of("son er man ez ski ton ini ley berg"),
    "SETTLEMENT": one_of("ton ford ville ham bury field wick mouth ley berg"),
    "BEARING": one_of("North West New Upper East Port Great"),
    "FEATURE": one_of("Bay Hill Creek Island Falls"),
    "MOOD": one_of("Last Golden Dark Silent American Blue Wild First Secret Lost Northern Little"),
    "THEME": one_of("Night Love Man River Game Storm Summer Heart Island Dream Road Stranger War Return"),
    "SEQUEL": one_of("II 2 III"),
    "TRADE": one_of("Systems Energy Financial Foods Capital Networks Pictures Medical Steel"),
    "LEGAL": one_of("Inc. Corporation Group Ltd. Co. Holdings Trust"),
}
CLASSES = ("drug", "person", "place", "movie", "company")


def labelled_names(random: Random, sizes: dict[str, int]) -> dict[str, str]:
    """Each split's `label<TAB>name` lines, with this many names a class and no name twice in a class."""
    files = dict.fromkeys(sizes, "")
    for label in CLASSES:
        names: dict[str, None] = {}
        while len(names) < sum(sizes.values()):
            names[" ".join(expand(random, GRAMMAR, label)).replace(" + ", "").replace(" - ", "-")] = None
        unused = random.sample(list(names), len(names))
        for split, size in sizes.items():
            files[split] += "".join(f"{label}\t{name}\n" for name in sorted(unused[:size]))
            unused = unused[size:]
    return files
