import pytest

import bdlaw
from bdlaw.store.folder import Store
from tests.support.acts import bring_in
from tests.support.kites import BLUE_TAIL, OF_1990, PRINCIPAL, amending

# The titles of some are those of real laws, so that the data files apply to them.
# Every sentence is invented.
BRIEFED = {
    1: PRINCIPAL,
    2: OF_1990,
    3: amending(
        2020,
        BLUE_TAIL,
        "in section 4, for sub-section (2), the following sub-section shall be substituted,"
        " namely:-\n“(2) The tail shall be of jute.”",
    ),
    11: """title: The Penal Code, 1860
number: ACT NO. XLV OF 1860
row: Acts done by several
4. When a criminal act is done by several flyers, each answers for all of it.
row: Punishment for murder
12. Whoever murders a kite shall mend ten others.
row: Fines
14. Fines are paid in string.
row: Punishment for theft
19. (1) Whoever commits theft shall, before the next full moon, hand over fifty per cent \
of his kites to the Reeve.
(2) A thief who flies by night shall-
(a) be warned by the Reeve; and
(b) lose his lantarn for {1}[two] seasons.
row: Cheating
20. Whoever paints a lawful kite to look like another cheats, and is punished.
note: 1 | The word "two" was substituted by the Kites (Amendment) Act, 1950.
""",
    75: """title: The Code of Criminal Procedure, 1898
number: ACT NO. V OF 1898
row: Power to record confessions
14. The Reeve may write down a confession by the light of a lantern.
row: Custody of kites
482. A seized kite is kept dry, away from any lantern.
row: Saving of inherent power
561A. The Reeve may do what the wind requires.
""",
    90: """title: ঘুড়ি উৎসব আইন, ২০১৩
number: ২০১৩ সনের ৯০ নং আইন
row: চুরির দণ্ড
১। কোন ব্যক্তি সরকারী ঘুড়ি চুরি করিলে তিনি ৫ (পাঁচ) দিন উৎসবের বাহিরে থাকিবেন।
row: যৌতুক
২। ঘুড়ি যৌতুক হিসাবে দেওয়া যাইবে না।
""",
    118: """title: The Securities Act, 1920
number: ACT NO. X OF 1920
row: Paper
2. A security is made of paper.
""",
    415: """title: The Bangladesh Bank Order, 1972
number: President's Order NO. 127 OF 1972
row: Paper
2. The Bank keeps paper.
""",
}


@pytest.fixture(scope="package")
def briefed(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("briefed") / "data")
    bring_in(store, BRIEFED, "2025-01-01")
    store.db.close()
    with bdlaw.open(store.folder) as corpus:
        yield corpus
