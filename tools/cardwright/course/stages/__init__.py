"""One reference, many stages: the engine as it stands at the end of each module."""
