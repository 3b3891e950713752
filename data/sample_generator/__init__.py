"""Writes data/sample/ from small grammars: `python -m data.sample_generator`."""
