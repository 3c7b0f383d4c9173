"""Hands as people type them into a chat or a spreadsheet."""
