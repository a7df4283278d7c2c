"""What outlasts a run: options, preferences and saved universes."""
