"""Run each from the project root with `python -m benchmarks.NAME`."""
