"""What the chapters draw or measure for themselves. It is copied with the notebooks."""
