"""Run the notebooks and export them as one PDF."""
