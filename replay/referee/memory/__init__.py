"""The referee for a hand from memory. It says only what holds in every deal that fits the record.

`recall` is the way in. It lays out the record's tricks (`outline`), finds where each card can have lain
(`whereabouts`), and flags what that proves (`proofs`). It then takes all other play as legal, to find who won each
trick (`inference`) and its points (`tally`). What stays open gets a range (`outcomes`) and a `question`.
"""
