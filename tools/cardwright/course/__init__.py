"""The course as data: where it lives, and what each module holds."""
