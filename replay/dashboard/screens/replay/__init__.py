"""The panels and charts that only the dashboard puts beside the card table."""
