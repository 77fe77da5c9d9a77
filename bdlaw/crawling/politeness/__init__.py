"""What keeps a crawl from hurrying the site."""
