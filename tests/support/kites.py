"""An invented act, and the laws that change it, for the tests of effects and history."""

KITES = "the Kites Act, 1940 (Act No. XC of 1940)"
BY_1990 = "by section 2 of the Kites (Amendment) Act, 1990 (Act No. XC of 1990)"
BY_1985 = "by section 3 of the Winds Ordinance, 1985 (Ordinance No. XCI of 1985)"
AT_ONCE = "It shall come into force at once."
ON_NOTIFICATION = (
    "It shall come into force on such date as the Government may, by notification, appoint."
)


def law(title, year, *sections, number="XC", day="1st June", commences=AT_ONCE, rest=""):
    """Its sections are numbered from 2."""
    rows = "".join(f"row: Heading {n}\n{n}. {text}\n" for n, text in enumerate(sections, 2))
    return (
        f"title: The {title} Act, {year}\nnumber: ACT NO. {number} OF {year}\ndate: {day}, {year}\n"
        f"row: Short title\n1. (1) This Act may be called the {title} Act,"
        f" {year}.\n(2) {commences}\n"
        f"{rows}{rest}"
    )


def amending(year, *instructions, **options):
    return law("Kites (Amendment)", year, *(f"In {KITES}, {i}" for i in instructions), **options)


def notes(*texts):
    return "".join(f"note: {text}\n" for text in texts)


PRINCIPAL = law(
    "Kites",
    1940,
    "No kite shall fly above {1}[ninety] feet {2}[or near a mast].",
    "The Reeve may {3}[***] seize a kite.",
    "(1) A kite needs a red tail.\n{4}[(2) The tail shall be of silk.]",
    "The Reeve keeps a register.",
    rest="row: Humming\n{5}[5A. No kite shall hum.]\n"
    + notes(
        f"The word “ninety” was substituted for the word “fifty” {BY_1990}.",
        f"The words “or near a mast” were inserted {BY_1985}.",
        f"The words “at night” were omitted {BY_1990}.",
        f"Sub-section (2) was substituted {BY_1985}.",
        f"Section 5A was inserted {BY_1990}.",
    ),
)
OF_1990 = amending(
    1990, "in section 2, for the word “fifty” the word “ninety” shall be substituted."
)
BLUE_TAIL = (
    "in section 4, in sub-section (1), for the words “red tail” the words “blue"
    " tail” shall be substituted."
)


LAPSE_LINE = "[সংবিধানের ৯৩(২) অনুচ্ছেদ অনুযায়ী এই অধ্যাদেশটির কার্যকরতা লোপ পাইয়াছে।]"
UNDER_93 = "preamble: In exercise of the powers conferred by article 93(1), it is ordained:-\n"


def ordinance(title, year, *sections, rest="", **options):
    """One that is made under article 93."""
    act = law(title, year, *sections, rest=UNDER_93 + rest, **options)
    return act.replace(f"{title} Act", f"{title} Ordinance").replace("ACT NO.", "Ordinance NO.")
