"""Objects that own native memory and can be disposed."""
