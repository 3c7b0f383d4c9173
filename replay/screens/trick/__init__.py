"""The ruling on one trick."""
