"""What the commands do. A command is a function of a Turn and its arguments, listed in `chat.commands`."""
