"""The painter that needs no graphics card."""
