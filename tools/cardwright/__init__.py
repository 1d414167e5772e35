"""A graded workbook in which you build a card-game rules engine."""
