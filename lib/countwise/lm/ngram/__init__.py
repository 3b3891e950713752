"""N-gram models: counting, Kneser-Ney, back-off tables and ARPA files."""
