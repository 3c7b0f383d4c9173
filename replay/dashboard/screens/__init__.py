"""A folder for each screen. Its `page.show` draws it."""
