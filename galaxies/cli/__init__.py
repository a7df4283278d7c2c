"""From flags and the config file to one view."""
