"""Going from page to page in a browser, without a race."""

from contextlib import contextmanager


@contextmanager
def next_page(page):
    """The block leads to another page. It ends once that has loaded, and its scripts have run."""
    page.wait_for_load_state()  # or the load of this page could be taken for that of the next
    with page.expect_event("load"):
        yield


def follow(page, name, within="main"):
    with next_page(page):
        page.locator(within).get_by_role("link", name=name).first.click()
