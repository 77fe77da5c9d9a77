"""The site's HTML: its encodings, its kinds of page, and the part that each element plays."""
