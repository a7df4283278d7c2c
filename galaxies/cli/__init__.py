"""The commands, each of which turns its flags into settings and hands them to one view."""
