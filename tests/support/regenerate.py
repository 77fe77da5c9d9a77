"""Writes the golden files and the cassette anew: python -m tests.support.regenerate"""

import sys

import requests
from betamax import Betamax

from bdlaw.demo.site import SampleSite
from tests.support.acts import FIXTURES, all_pages, golden, parse_pages

for act_id, text, contents in all_pages():
    act = parse_pages(act_id, text, contents)
    (FIXTURES / "golden" / f"{act_id}.json").write_text(golden(act), "utf-8")

if "--cassette" in sys.argv:
    (FIXTURES / "cassettes" / "sample-site.json").unlink(missing_ok=True)
    session = requests.Session()
    recorder = Betamax(session, cassette_library_dir=FIXTURES / "cassettes")
    with SampleSite() as site, recorder.use_cassette("sample-site", preserve_exact_body_bytes=True):
        for path in ["/robots.txt", *site.pages]:
            if "print" not in path and "upload" not in path:
                session.get(site.url + path)
