"""The panels beside the card table."""
