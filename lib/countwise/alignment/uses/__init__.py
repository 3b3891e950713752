"""What links are for: scores of sentence pairs, the lexicon, and projection."""
