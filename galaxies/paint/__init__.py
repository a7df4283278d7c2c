"""From a show to a picture."""
