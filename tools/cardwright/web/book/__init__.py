"""The course as a static site. Everything here needs the `book` extra."""
