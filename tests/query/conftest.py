import pytest

import bdlaw
from bdlaw.store.folder import Store
from tests.support.acts import bring_in

# The titles and numbers of some are those of real laws, so that the names file applies to them.
# Every sentence is invented.
ACTS = {
    1: """title: The Penal Code, 1860
number: ACT NO. XLV OF 1860
row: Theft of kites
7. Whoever cuts the string of another's kite is said to commit theft.
row: Punishment for theft
8. (1) Whoever commits theft shall hand over two kites.
(2) A second offence is punished-
(a) by day, with a warning; and
(b) by night, with a co-operative task of honour.
row: Kites near wires
8B. No kite shall be flown near an authorised wire.
row: [Omitted]
9. [Omitted by section 2 of the Kites (Amendment) Act, 1950 (Act No. XC of 1950).]
row: Definitions
10. In this Chapter, "kite" or "paper bird" means a toy that flies on a string.
note: 1 | The word "wire" was substituted for the word "cable" by the Kites (Amendment) Act, 1950.
""",
    2: """title: বাংলাদেশ শ্রম আইন, ২০০৬
number: ২০০৬ সনের ৪২ নং আইন
row: সংজ্ঞা
২। এই আইনে-
(ক) “শ্রমিক” অর্থ যিনি ঘুড়ি বানান;
(খ) “লাটাই” (spool) অর্থ সুতা গুটাইবার যন্ত্র।
row: প্রসূতি কল্যাণ সুবিধা
৩। প্রসূতি শ্রমিক ঘুড়ি বানানো হইতে ছুটি পাইবেন।
row: সুতা ছিঁড়িলে করণীয়
৩ক। সংতগুব্ধ শ্রমিক ৰতিপূরণ এবং বীমা পাইবেন।
row: বিমান
৪। বিমানের পথে লাটাই রাখা যাইবে না, এবং Paper Mills Act, 1955 (Act No. XCI of 1955) প্রযোজ্য হইবে।
""",
    3: """title: The Companies (Paper Interests) Act, 1918
number: ACT NO. XC OF 1918
row: Paper
1. A company may keep paper, and punish its theft.
""",
    4: """title: The Dowry Prohibition Act, 1980
number: ACT NO. XXXV OF 1980
repealed: এই আইন যৌতুক নিরোধ আইন, ২০১৮ (২০১৮ সনের ৩৯ নং আইন) দ্বারা রহিত করা হইয়াছে।
row: Punishment for theft
1. Whoever commits theft of a dowry shall hand over two kites.
""",
    5: """title: The Limitation Act, 1908
number: ACT NO. IX OF 1908
file: Schedule | The First Schedule | /upload/act/5-Schedule.pdf
row: Windless days
5. Days without wind are not counted.
""",
    6: """title: ঘুড়ি উৎসব আইন, ২০১৩
number: ২০১৩ সনের ৯০ নং আইন
row: উৎসব
১। এই আইন ঘুড়ি উৎসব আইন নামে অভিহিত হইবে।
উৎসবে Kite Festival Act, 2013 (Act No. XC of 2013) মানিতে হইবে।
""",
    7: """title: The Reeds Act, 1930
number: ACT NO. XC OF 1930
repealed: Repealed by the Reeds Act, 1990 (Act No. XC of 1990).
row: Reeds
1. Reeds are cut in winter under the Kite Festival Act, 2013 (Act No. XC of 2013).
""",
    8: """title: The Reeds Act, 1990
number: ACT NO. XC OF 1990
row: Reeds
1. Reeds are cut in spring.
""",
}


@pytest.fixture(scope="session")
def kite_folder(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("kites") / "data")
    bring_in(store, ACTS, "2025-01-01")
    store.db.close()
    return store.folder


@pytest.fixture
def kites(kite_folder):
    with bdlaw.open(kite_folder) as corpus:
        yield corpus


@pytest.fixture
def kites_cli(cli, store):
    bring_in(store, ACTS, "2025-01-01")
    return cli
