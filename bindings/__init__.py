"""The C shim, its generated ctypes declarations, and the slot table of each TensorRT release."""
