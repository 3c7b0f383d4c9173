"""The pocket referee: the shared screens as a static site, with Python running in the browser."""
