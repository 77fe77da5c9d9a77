"""Text in, model out: no I/O and no Scrapy."""
