from tests.query.test_provisions import CLAUSES, STRAY, corpus_of
from tests.web.test_pages import page


def test_a_link_leads_to_its_clause_and_the_clause_lists_it(store, web):
    corpus_of(store, CLAUSES + "row: H\n2. See section 1(1)(b).")
    (href,) = page(web, "/act/1/section/2").xpath("//article//a/@href")
    assert href == "/act/1/section/1#clause-1-b"
    target = page(web, "/act/1/section/1")
    assert "large" in target.xpath("string(//*[@id='clause-1-b']/following-sibling::p[1])")
    assert target.xpath("//li[a/@href='#clause-1-b']//li/a/@href") == ["/act/1", "/act/1/section/2"]


def test_rows_that_stand_apart_and_former_keys(store, web):
    omitted = "row: [Omitted]\n{1}[***]\nnote: Section 4 was omitted by Act II of 1960."
    corpus_of(store, STRAY + omitted)
    assert "Not oars" in page(web, "/act/1/section/2").xpath("string(//article)")
    assert all(
        "may be part of" in web.get(f"/act/1/section/{key}").text for key in ("3", "after-2")
    )
    assert "Section 4" in page(web, "/act/1/section/after-3").xpath("string(//h1)")
