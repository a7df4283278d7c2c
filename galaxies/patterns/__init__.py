"""Pattern files and the catalogue: text to Pattern and back."""
