"""What happens in a show, with no devices and no real clock."""
