"""Immutable, comparable, picklable values. None holds a pointer."""
