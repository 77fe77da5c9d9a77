"""Limits on input, each well above real use. docs/limits.md lists them."""

MB = 1024 * 1024

PAGE_BYTES = 32 * MB  # the largest real page is 4 MB as UTF-16
ATTACHMENT_BYTES = 64 * MB
PDF_PAGES = 3_000  # the longest real file has 316
PDF_STEP_SECONDS = 180  # for 20 pages, or for the OCR of 2
PDF_MEMORY_BYTES = 1536 * MB  # for each process that reads
NESTING = 200  # elements; lxml, which makes the second parse, stops at 256
TAGS = 250_000  # the largest real page has 36,000
TAG_ATTRIBUTES = 250  # a real tag with a broken quotation mark has 57
FORMATTING_TAG_CHARACTERS = 100_000  # of a link or the like, which a parser may copy many times
PAGE_ATTRIBUTES = 500_000
MARKUP_NAMES = 2_000  # different names of tags and attributes in one page
MARKUP_STEPS = 500_000  # each unclosed tag counts once for every tag that has to pass it
TABLE_SPAN = 100
TABLE_CELLS = 200_000  # of one table, once its spans are laid out
CLAUSE_DEPTH = 12
ACT_ID = 999_999
RANGE = 20_000
QUEUE_ACTS = 100_000
QUEUE_FILE_BYTES = 8 * MB
REQUEST_BYTES = 1 * MB  # a BatchRetry file, a form, or the Worker's start call
QUERY_CHARACTERS = 500
FIND_CHARACTERS = 5_000  # people paste a whole story
NAMES_FILE_BYTES = 1 * MB
NAMES_LINE_CHARACTERS = 5_000
CHECKED_TEXT_BYTES = 1 * MB  # a brief of some 300 pages
CHECKED_FILE_BYTES = 32 * MB  # a Word file or a PDF, which may hold pictures
UNPACKED_DOCUMENT_BYTES = 64 * MB
CHECKED_PAGES = 500
CHECKED_CITATIONS = 5_000
CHECKED_QUOTED_WORDS = 50_000
CHECKED_LAW_WORDS = 10_000  # such as "Act": a title is looked for before each
CHECKED_NUMBERS_AND_INITIALS = 50_000  # 1 MB of English statutes has 29,000
INSTRUCTIONS_IN_A_SECTION = 2000
REPEALS_IN_A_SECTION = 300
