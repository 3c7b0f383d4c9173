"""The parts of a screen that run in the browser. Each is a Python module with a script of the same name."""
