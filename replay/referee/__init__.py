"""A record goes in and a judgement comes out. The referee returns facts, never words."""
