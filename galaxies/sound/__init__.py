"""From a show to sound."""
