"""What the viewer can open. Each tool gets keys and clicks before those below it."""
