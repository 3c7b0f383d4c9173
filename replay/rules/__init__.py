"""The rules of the trick games: options, card order, units, following, winning and scoring."""
