"""Finding words that fit the schema, but would do nothing where they stand."""
