"""Running the course's tests on an engine, and making sense of the results."""
