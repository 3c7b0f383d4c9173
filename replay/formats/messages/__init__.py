"""Reads a hand told in a player's own words. docs/messages.md describes the steps."""
