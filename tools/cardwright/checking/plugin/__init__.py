"""The pytest plugin: gives tests an engine to drive, and turns their failures into reports."""
