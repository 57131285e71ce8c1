"""Whole tasks, made from the owned objects."""
