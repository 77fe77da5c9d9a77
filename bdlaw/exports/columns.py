"""The columns of the CSV table, each with what it holds. In Parquet, these stand first."""

COLUMNS = {
    "act_id": "The site's id of the act",
    "title": "The act's title",
    "kind": "act, ordinance, order, regulation or constitution",
    "year": "The year in the act's number line",
    "language": "en or bn",
    "repealed": "Whether the act carries a repeal notice",
    "amending": "Whether the act mainly amends others (pattern-matched)",
    "key": "The section's key, unique in the act",
    "number": "The section's number as printed",
    "heading": "The section's heading",
    "citation": "The title and the number together",
    "part": "The part that it stands in",
    "chapter": "The chapter that it stands in",
    "status": "active, omitted or repealed (pattern-matched)",
    "text": "The section's text, without footnote marker digits",
    "notes": "Its footnotes",
    "url": "The act's official page",
    "captured_at": "When the page was fetched or saved",
    "origin": "crawled or imported",
    "page_sha256": "The hash of the page's original bytes",
}
# In CSV these stand after `piece` and `pieces`.
WARNING_COLUMNS = {
    "standing": "What the corpus knows of the act's repeal or lapse",
    "outstanding": "What other laws have done to it that `text` does not show (pattern-matched)",
    "warnings": "All that the corpus knows against the text, in sentences",
    "as_amended": "The section with those changes made: bdlaw's own work, and not official",
}
