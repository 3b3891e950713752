"""Classic statistical NLP: word alignment, word classes, tree language models and MaxEnt."""

lazy from countwise import alignment, clustering, kernels, lm, maxent
lazy from countwise.catalogue import load
lazy from countwise.errors import InputError

__all__ = ["InputError", "alignment", "clustering", "kernels", "lm", "load", "maxent"]
