"""Reading stored PDFs. Only the process of `child` imports the libraries of the `pdf` extra."""
