"""`koudi pocket`: makes the static site. None of this goes into it."""
