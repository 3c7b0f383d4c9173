"""A game against the engine."""
