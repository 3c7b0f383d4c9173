"""The screens that the dashboard and the pocket referee share. Each is declared once, and a `FrontEnd` draws it."""
