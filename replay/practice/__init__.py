"""Games against the engine, puzzles, and the chapters and results of lesson sets."""
