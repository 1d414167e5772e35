"""Playing any game on an engine: the test driver, scenarios, captures and bots."""
