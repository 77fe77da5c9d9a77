"""Finding out which acts the site has added or changed."""
