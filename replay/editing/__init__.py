"""The editor: taps on any place of a hand, as edits to its record."""
