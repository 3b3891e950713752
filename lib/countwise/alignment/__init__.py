"""Word alignment: `JointHMM().fit(pairs).align(pairs)`, simpler models, and their scoring."""

lazy from countwise.alignment.aligner import Aligner, load_aligner
lazy from countwise.alignment.classic.competitive import CompetitiveLinking
lazy from countwise.alignment.classic.diagonal import Diagonal
lazy from countwise.alignment.classic.ibm1 import IBM1
lazy from countwise.alignment.classic.ibm2 import IBM2
lazy from countwise.alignment.classic.ibm3 import IBM3
lazy from countwise.alignment.classic.pmi import PMI
lazy from countwise.alignment.corpus.pairs import Corpus
lazy from countwise.alignment.diagnosis import diagnose
lazy from countwise.alignment.formats.dictionary import read_dictionary
lazy from countwise.alignment.formats.link_files import read_gold, read_links
lazy from countwise.alignment.formats.parallel_text import read_corpus, stream_corpus
lazy from countwise.alignment.gold import Gold
lazy from countwise.alignment.hmm.hyperparameters import Hyperparameters
lazy from countwise.alignment.hmm.model import JointHMM
lazy from countwise.alignment.links import Links, SpanLinks
lazy from countwise.alignment.scoring import Score, score
lazy from countwise.alignment.symmetrisation import symmetrise
lazy from countwise.alignment.uses.projection import Projection, project
lazy from countwise.alignment.uses.tags import project_tags
lazy from countwise.alignment.uses.terms import find_terms

__all__ = [
    "Aligner",
    "CompetitiveLinking",
    "Corpus",
    "Diagonal",
    "Gold",
    "Hyperparameters",
    "IBM1",
    "IBM2",
    "IBM3",
    "JointHMM",
    "Links",
    "PMI",
    "Projection",
    "Score",
    "SpanLinks",
    "diagnose",
    "find_terms",
    "load_aligner",
    "project",
    "project_tags",
    "read_corpus",
    "read_dictionary",
    "read_gold",
    "read_links",
    "score",
    "stream_corpus",
    "symmetrise",
]

# The names that the command line offers. They stand here so that `--help` imports no model.
MODELS: dict[str, str] = {
    "diagonal": "countwise.alignment:Diagonal",
    "pmi": "countwise.alignment:PMI",
    "competitive": "countwise.alignment:CompetitiveLinking",
    "ibm1": "countwise.alignment:IBM1",
    "ibm2": "countwise.alignment:IBM2",
    "ibm3": "countwise.alignment:IBM3",
    "joint-hmm": "countwise.alignment:JointHMM",
}
DEFAULT_MODEL = "joint-hmm"
SYMMETRISATIONS = ("intersect", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and")
