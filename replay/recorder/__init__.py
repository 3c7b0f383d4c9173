"""The recorder: taps on a keypad, as edits to a hand."""
