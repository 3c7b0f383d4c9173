"""Lesson sets and their results."""
