"""Saved hands, and statistics over them."""
