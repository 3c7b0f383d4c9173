"""A puzzle to solve."""
