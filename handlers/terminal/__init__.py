"""The bot in a terminal: for people (`interactive`) and for scripts (`script`)."""
