"""Records as JSON: strict, hand-written, and their schema."""
