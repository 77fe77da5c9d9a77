"""Finding the laws and provisions that a text cites. Looking them up is for `query`."""
