"""A class of any size with every kind of student, and the grade that each should get.

No expected result comes from the grader. The tests that an engine fails are listed here, or
learnt from plain pytest in a workspace, and `checking` does the arithmetic for itself.
"""
