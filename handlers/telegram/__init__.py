"""Telegram: translate in, render out, deliver.

`webhook` (Lambda) and `polling` (a process) both feed `updates.UpdateHandler`. It reads the raw JSON with
`incoming`, which loads no library, so chatter is dismissed before `api`, `delivery` or the chat is imported.
"""
