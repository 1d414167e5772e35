"""Every word in every place, on the reference: it does something, or `validate` refuses it."""
