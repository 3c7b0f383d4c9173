"""All that one visitor can do. It knows no front end: the dashboard is widgets over it."""
