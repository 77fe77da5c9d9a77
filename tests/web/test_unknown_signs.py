from bdlaw.render import html
from bdlaw.render.marked import Run


def test_a_private_use_character_is_marked_and_the_text_around_it_is_escaped():
    shown = html.inline([Run("<a\uf0b7b")])
    assert shown == (
        '&lt;a<span class="unknown-sign" role="img" title="Unknown sign U+F0B7"'
        ' aria-label="Unknown sign U+F0B7">\ufffd</span>b'
    )
