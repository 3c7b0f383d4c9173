"""The record: what was written down about a hand, checked for form but not for legality."""
