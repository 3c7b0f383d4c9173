"""The logs of other programs."""
