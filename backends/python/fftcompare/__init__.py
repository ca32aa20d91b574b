"""Presents a Python file to the worker as a plugin. See docs/writing-a-backend.md for its form."""
