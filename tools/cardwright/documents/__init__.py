"""The one place that reads the JSON files that people type: cards, scenarios and twins."""
