from tests.support.acts import bring_in
from tests.support.kites import BLUE_TAIL, PRINCIPAL, amending


def test_the_pages_warn_above_the_text_and_give_its_history(store, request):
    words = BLUE_TAIL.replace("blue tail", "&lt;b&gt;blue tail")
    bring_in(store, {1: PRINCIPAL, 2: amending(2020, words)}, "2021-01-01")
    web = request.getfixturevalue("web")
    page = web.get("/act/1/section/4").text
    assert page.index("&lt;b&gt;blue tail") < page.index("needs a red tail")
    assert 'href="/act/2/section/2"' in page
    assert "Not shown in this text" not in web.get("/act/1/section/5").text
    assert "1 change by" in web.get("/act/1").text
    assert "blue tail" in web.get("/search?q=needs+red+tail&act=1").text
    assert "not applied" in web.get("/act/1/history").text
    assert "above fifty feet" in web.get("/act/1/section/2/history?on=1980-01-01").text
    assert web.get("/act/1/section/2/history?on=soon").status_code == 400
