"""From a page image to the lines on it, and from lines to reading order."""
