"""What outlasts a run: preferences, saved universes and drawings."""
