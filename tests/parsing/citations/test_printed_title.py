import pytest

from bdlaw.parsing.citations.laws import find_laws
from bdlaw.parsing.citations.printed_title import printed_title


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (
            "Omitted by section 2(a) of the Kites (Amendment) Act, 1990",
            "Kites (Amendment) Act, 1990",
        ),
        ("Repealed by the Repealing Act, 1938", "Repealing Act, 1938"),
        ("by Schedule III of the Code of Kites Ordinance, 1978", "Code of Kites Ordinance, 1978"),
        ("২। (১) The Kites Act, 1940", "Kites Act, 1940"),
        ("“লাল” শব্দ “নীল” শব্দের পরিবর্তে অর্থ আইন, ২০০৯", "অর্থ আইন, ২০০৯"),
        ("দফা (ঘঘঘ) ঘুড়ি ও লাটাই (সংশোধন) আইন, ২০১৩", "ঘুড়ি ও লাটাই (সংশোধন) আইন, ২০১৩"),
        ("ধারা ২৬ক ঘুড়ি অধ্যাদেশ, ২০২৫", "ঘুড়ি অধ্যাদেশ, ২০২৫"),
        ("ঘুড়ি (Kite Force) (সংশোধন) আইন, ২০২৪", None),
        ("Omitted by Act No. II of 1956", None),
    ],
)
def test_a_title_is_cut_from_the_words_before_it_or_is_not_given(words, title):
    (mention,) = find_laws(words)
    assert printed_title(mention.law) == title
