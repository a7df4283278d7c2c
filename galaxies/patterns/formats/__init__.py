"""One module for each format of pattern file, and what they share."""
