"""Language models of characters or words: decision trees, random forests of them, and Kneser-Ney n-grams."""

lazy from countwise.lm.hmm import LetterHMM
lazy from countwise.lm.loading import load
lazy from countwise.lm.ngram.back_off import BackOff
lazy from countwise.lm.ngram.kneser_ney import KneserNey
lazy from countwise.lm.ngram.mixing import mix
lazy from countwise.lm.texts import TextFile
lazy from countwise.lm.trees.forest import Forest
lazy from countwise.lm.trees.single_trees import BitTree, ChouTree

__all__ = ["BackOff", "BitTree", "ChouTree", "Forest", "KneserNey", "LetterHMM", "TextFile", "load", "mix"]

MODELS: dict[str, str] = {
    "forest": "countwise.lm:Forest",
    "kneser-ney": "countwise.lm:KneserNey",
    "chou": "countwise.lm:ChouTree",
    "bits": "countwise.lm:BitTree",
}
