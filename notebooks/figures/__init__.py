"""What only one chapter draws or measures, a module a chapter. It is copied with the notebooks."""
