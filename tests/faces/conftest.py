import pytest

from bdlaw.store.folder import Store
from tests.support.acts import bring_in
from tests.support.commands import Commands
from tests.support.kites import BLUE_TAIL, OF_1990, PRINCIPAL, amending, law

LONG_CLAUSES = [f"({n}) ঘুড়ি নম্বর {n} " + "আকাশে উড়িবে " * 30 + "এবং নামিবে।" for n in range(1, 61)]
ODD_ROWS = (
    "row: [Omitted]\n3 and 4. [Omitted.]\nrow: Sails\n5. A sail is white.\n"
    "row: Oars\n5. An oar is brown.\nrow: [Repealed]\n[Repealed.]\n"
)
# All of these are invented.
ACTS = {
    1: PRINCIPAL,
    2: OF_1990,
    3: amending(2020, BLUE_TAIL),  # act 1 does not show it
    4: law("Reeds", 1930, 'In this Act, "reed" means a hollow stalk.', "Reeds are cut in winter."),
    5: law(
        "Reeds",
        1995,
        'In this Act, "reed" means any stalk.',
        "The Reeds Act, 1930 (Act No. XC of 1930) is hereby repealed.",  # act 4 has no notice
    ),
    6: law("Long Strings", 1960, "\n".join(LONG_CLAUSES)),
    7: law("Paper Lanterns", 1961, "A lantern is lit at dusk."),
    8: law("Paper Boats", 1962, "A boat is folded at noon.", rest=ODD_ROWS),
}


@pytest.fixture(scope="package")
def commands(tmp_path_factory):
    """On one store, which no test changes. Act 7 has two versions."""
    commands = Commands(tmp_path_factory.mktemp("programs"))
    store = Store(commands.data)
    bring_in(store, ACTS, "2021-01-01")
    bring_in(store, {7: ACTS[7].replace("dusk", "dawn")}, "2022-01-01")
    store.db.close()
    yield commands
    commands.end_all()
