"""The card table and its panels."""
