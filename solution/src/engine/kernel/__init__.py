"""What any card game needs. Nothing here knows a rule of a particular game."""
