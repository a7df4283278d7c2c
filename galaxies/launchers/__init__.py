"""What `galaxies desktop` puts in a user's home, so that the system can start the show."""
