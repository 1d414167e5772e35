"""Small exports from Canvas and Moodle, each out of 10 points."""

import csv
import io


def canvas(*students):
    """Each is (id, name), and perhaps the grade that Canvas has. Their login is `s` and the id."""
    head = [["Student", "ID", "SIS Login ID", "Section", "Cardwright (8)"]]
    head += [["    Points Possible", "", "", "", "10.00"]]
    return _csv(head + [[name, id, f"s{id}", "A", *grade] for id, name, *grade in students])


def moodle(*students, columns=()):
    """Each is (id, name), and then a cell for each of `columns`."""
    head = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", *columns]
    rows = [[f"Participant {id}", name, "", "10.00", "-", *more] for id, name, *more in students]
    return _csv([head, *rows])


def _csv(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
