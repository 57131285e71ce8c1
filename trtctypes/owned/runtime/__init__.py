"""Engines on the GPU: the session, its launches and buffers, and refitting."""
