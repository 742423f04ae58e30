"""From lines of ink to words."""
