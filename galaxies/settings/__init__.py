"""What the viewer asks for. Flags, config keys, keywords and menu rows all come from one table."""
