"""The files in which a learner defines words of their own."""
