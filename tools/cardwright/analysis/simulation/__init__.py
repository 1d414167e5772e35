"""Many bot games at once."""
