"""The compiled open-hand search. It alone may repeat move generation and trick comparison, for speed.

A set of cards is two bit masks: `one` has each card held at least once, and `two` each held twice. Card order and
scoring come in as tables made from the rules, and a property test holds the moves to the referee's.
"""
