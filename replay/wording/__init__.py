"""Puts the referee's facts into the reader's language. It returns plain text; escaping is for whoever shows it."""
