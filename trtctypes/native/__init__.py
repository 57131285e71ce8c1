"""The native layer: finding the libraries, counted handles, and calls into the shim."""
