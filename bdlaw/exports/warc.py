"""The stored pages as a web archive."""

from base64 import b32encode
from hashlib import sha1
from io import BytesIO
from typing import Any, BinaryIO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from bdlaw.exports.view import ExportView
from bdlaw.model.capture import SavedPage
from bdlaw.model.failures import Strategy
from bdlaw.model.urls import PageKind, official_url

# The stored body is the decoded one, so these would no longer be true of it.
_OF_THE_TRANSFER = ("content-length", "content-encoding", "transfer-encoding")


def write_warc(file: BinaryIO, view: ExportView, manifest: dict[str, Any], gzip: bool) -> None:
    """Every capture. A page that did not come straight from a server is a `resource` record."""
    writer = WARCWriter(file, gzip=gzip, warc_version="1.1")
    info = {
        "software": manifest["generator"],
        "isPartOf": manifest["source"],
        "rights": manifest["rights"],
    }
    writer.write_record(writer.create_warcinfo_record("", info))
    for act_id in view.acts:
        responses: dict[str, SavedPage] = {}
        for page, origin, strategy in view.pages(act_id):
            if (earlier := responses.get(page.url)) and _stands_for_a_304(page, earlier):
                record = writer.create_revisit_record(
                    page.url,
                    digest=f"sha1:{b32encode(sha1(page.body).digest()).decode()}",
                    refers_to_uri=page.url,
                    refers_to_date=earlier.fetched_at,
                    warc_headers_dict={"WARC-Date": page.fetched_at, "Bdlaw-Origin": origin},
                )
                writer.write_record(record)
                continue
            responses[page.url] = page
            rendered = strategy == Strategy.BROWSER and page.kind is PageKind.FULL_TEXT
            served = origin == "crawled" and not rendered
            headers = [(k, v) for k, v in page.headers.items() if k.lower() not in _OF_THE_TRANSFER]
            headers.append(("Content-Length", str(len(page.body))))
            record = writer.create_warc_record(
                page.url if origin == "crawled" else official_url(act_id, page.kind),
                "response" if served else "resource",
                payload=BytesIO(page.body),
                length=len(page.body),
                warc_content_type="" if served else "text/html",
                warc_headers_dict={
                    "WARC-Date": page.fetched_at,
                    "Bdlaw-Origin": "rendered" if rendered else origin,
                },
                http_headers=StatusAndHeaders("200 OK", headers, "HTTP/1.1") if served else None,
            )
            writer.write_record(record)


def _stands_for_a_304(page: SavedPage, earlier: SavedPage) -> bool:
    """Stores from before schema 6 hold a 304 as a copy of the earlier page, its Date included."""
    has_validator = {"etag", "last-modified"} & {name.lower() for name in page.headers}
    return bool(has_validator) and (page.headers, page.body) == (earlier.headers, earlier.body)
