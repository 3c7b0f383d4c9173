"""Seeded play, the solver, estimates and the review."""
