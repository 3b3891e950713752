"""Classic statistical NLP: word alignment, word classes, tree language models and MaxEnt."""
