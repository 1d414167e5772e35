"""The page that `balance` writes."""
