"""A game in the browser, against a bot."""
