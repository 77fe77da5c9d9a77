"""Getting files: by kind, again when they may have been replaced, and from a folder."""

import unicodedata
from urllib.parse import quote

import pytest

import bdlaw
from bdlaw.demo.site import sample_sources
from tests.support import pdfs
from tests.support.acts import bring_in
from tests.support.days import let_days_pass

GAZETTE = "file: Gazzeted Copy | The gazette | /upload/act/9001-Gazette.pdf\nfile: Schedule"


def test_schedules_and_translations_come_without_the_gazette_copies(cli, site):
    site.add(9001, sample_sources()[9001].replace("file: Schedule", GAZETTE))
    site.pages["/upload/act/9001-Gazette.pdf"] = pdfs.schedule()
    cli.crawl(acts="9001,9003", attachments="Schedules, translations")
    assert len(site.paths("upload")) == 2 and site.paths("Gazette") == []
    site.log.clear()
    cli.crawl(attachments=1)
    assert site.paths("upload|html") == ["/upload/act/9001-Gazette.pdf"]
    assert "some of schedules" in cli.crawl(attachments="forms", status=2)


@pytest.mark.parametrize("again", ["refresh", "sync"])
def test_a_replaced_file_keeps_its_earlier_version_and_is_a_change(cli, site, store, again):
    site.pages[pdfs.SCHEDULE_PATH] = pdfs.schedule()
    assert "read-pdfs" in cli.crawl(acts=9001, attachments=1)
    cli.run("read-pdfs")
    site.pages[pdfs.SCHEDULE_PATH] = pdfs.schedule(fee="90 taka")
    let_days_pass(store, 200)
    assert "File replaced: act 9001" in cli.crawl(attachments="schedules", **{again: 1})
    cli.run("read-pdfs")
    with bdlaw.open(cli.data) as corpus:
        new, old = corpus.files(9001)
        (change,) = [c for c in corpus.changes("2000-01-01") if c.kind == "file_replaced"]
        assert (change.files[0].sha256, change.files[0].earlier_sha256) == (new.sha256, old.sha256)
        assert (cli.data / old.file).read_bytes() == pdfs.schedule() and not old.is_current
        assert "50 taka" in corpus.file(9001, 2).pages[1].text
        assert [hit.file.sha256 for hit in corpus.search("jetty", files=True)] == [new.sha256]
    (cli.data / old.file).unlink()
    assert "is missing or changed" in cli.run("verify", status=3)


def test_the_same_file_again_is_no_change(samples, attach):
    attach(pdfs.schedule())
    attach(pdfs.schedule())
    corpus = bdlaw.open(samples.folder)
    assert len(corpus.files(9001)) == 1 and corpus.changes("2025-06-01", of="page") == []


def test_a_file_replaced_under_a_new_name_is_a_change_and_is_searched_no_more(samples, both_read):
    renamed = sample_sources()[9001].replace("9001-Schedule", "9001-New")
    bring_in(samples, {9001: renamed}, "2025-07-01")
    corpus = bdlaw.open(samples.folder)
    assert [change.kind for change in corpus.changes("2025-06-01", of="page")] == ["file_replaced"]
    assert [(f.kind, f.state, f.is_current) for f in corpus.files(9001)] == [
        ("schedule", "not_fetched", True),
        ("schedule", "read", False),
    ]
    assert corpus.search("jetty", files=True) == []


@pytest.mark.parametrize(
    "name",
    [
        "9003-খেয়া.pdf",
        quote("9003-খেয়া.pdf"),
        unicodedata.normalize("NFD", "9003-খেয়া (1).PDF"),
    ],
)
def test_import_takes_a_pdf_by_its_name_on_the_site(cli, samples, name):
    (saved := cli.folder / "saved").mkdir()
    (saved / name).write_bytes(pdfs.translation())
    (saved / "minutes.pdf").write_bytes(pdfs.schedule())
    report = cli.json("import", saved)
    assert (report["pdfs"], list(report["warnings"])) == (1, ["saved/minutes.pdf"])
    assert bdlaw.open(cli.data).files(9003)[0].state == "unread"


def test_import_refuses_a_cut_pdf_and_keeps_an_older_one_as_history(cli, samples, attach):
    attach(pdfs.schedule(fee="90 taka"))
    (saved := cli.folder / "9001-Schedule.pdf").write_bytes(pdfs.schedule()[:900])
    assert "stops before its end" in cli.run("import", saved, status=3)
    saved.write_bytes(pdfs.schedule())
    cli.run("import", saved, "--date", "2025-02-01")
    current, earlier = bdlaw.open(cli.data).files(9001)
    assert (cli.data / current.file).read_bytes() == pdfs.schedule(fee="90 taka")
    assert earlier.fetched_at.startswith("2025-02-01")
    assert "Keep the site's names" in cli.run(
        "import", saved.rename(saved.with_stem("x")), status=2
    )


def test_an_imported_pdf_mends_the_failure_to_fetch_it(cli, site):
    del site.pages[pdfs.SCHEDULE_PATH]
    cli.crawl(acts=9001, attachments=1, status=3)
    (saved := cli.folder / "9001-Schedule.pdf").write_bytes(pdfs.schedule())
    cli.run("import", saved)
    assert bdlaw.open(cli.data).status().is_complete
