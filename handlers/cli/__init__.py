"""The `dicebot` command, the one place that knows every platform."""
