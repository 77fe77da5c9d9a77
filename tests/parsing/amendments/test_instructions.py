"""Amending instructions, repeals and commencement, in invented sentences."""

import pytest

from tests.support.acts import BENGALI_HEAD, HEAD, parse

KITES = "the Kites Act, 1940 (Act No. XC of 1940)"
GHURI = "ঘুড়ি আইন, ২০০৫ (২০০৫ সনের ৯১ নং আইন)"


def instructions(*sections, head=HEAD, heading="A heading"):
    rows = "".join(f"row: {heading}\n{text}\n" for text in sections)
    return parse(rows, head).instructions


def told(*sections, **options):
    return [
        (i.action, i.place, i.section, i.clause, i.old_words, i.new_words)
        for i in instructions(*sections, **options)
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "in section 3, in sub-section (2), for the words “red tail” the words “blue"
            " tail” shall be substituted.",
            [("substituted", "section", "3", "(2)", "red tail", "blue tail")],
        ),
        (
            "in section 3, for the word “red” the word “blue” and for the word “silk” the"
            " word “paper” shall be substituted.",
            [
                ("substituted", "section", "3", None, "red", "blue"),
                ("substituted", "section", "3", None, "silk", "paper"),
            ],
        ),
        (
            "in clause (b) of sub-section (1) of section 4, after the word “string” the"
            " words “or wire” shall be inserted.",
            [("inserted", "section", "4", "(1)(b)", None, "or wire")],
        ),
        (
            "in sections 5 and 7, the words “under section 9” shall be omitted.",
            [
                ("omitted", "section", "5", None, "under section 9", None),
                ("omitted", "section", "7", None, "under section 9", None),
            ],
        ),
        (
            "after section 6, the following new sections shall be inserted,"
            " namely:-\n“6A. No kite shall hum.\n6B. See section 2.”",
            [
                ("inserted", "section", "6A", None, None, "6A. No kite shall hum."),
                ("inserted", "section", "6B", None, None, "6B. See section 2."),
            ],
        ),
        (
            "throughout the Act, for the word “Reeve” the word “Warden” shall be substituted.",
            [("substituted", "throughout", None, None, "Reeve", "Warden")],
        ),
        (
            "in the First Schedule, in Article 4, for the figure “5” the figure “9” shall"
            " be substituted.",
            [("substituted", "schedule", None, None, "5", "9")],
        ),
        ("Chapter IV shall be omitted.", [("omitted", "division", "chapter/iv", None, None, None)]),
    ],
)
def test_an_english_instruction_gives_its_place_action_and_words(words, expected):
    assert told(f"2. In {KITES}, {words}") == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            'ধারা ৩ এর উপ-ধারা (২) এ উল্লিখিত "লাল লেজ” শব্দগুলির পরিবর্তে'
            " ‘‘নীল লেজ’’ শব্দগুলি প্রতিস্থাপিত হইবে।",
            [("substituted", "section", "3", "(২)", "লাল লেজ", "নীল লেজ")],
        ),
        (
            "ধারা ৪ এর পর নিম্নরূপ নূতন ধারা ৪ক সন্নিবেশিত হইবে, যথা:-\n“৪ক। ঘুড়ি ধারা ২ মানিবে।”।",
            [("inserted", "section", "4ka", None, None, "৪ক। ঘুড়ি ধারা ২ মানিবে।")],
        ),
        (
            "সর্বত্র উল্লিখিত “সুতা” ও “সুতার” শব্দের পরিবর্তে যথাক্রমে “দড়ি” ও “দড়ির” শব্দগুলি প্রতিস্থাপিত হইবে।",
            [
                ("substituted", "throughout", None, None, "সুতা", "দড়ি"),
                ("substituted", "throughout", None, None, "সুতার", "দড়ির"),
            ],
        ),
        (
            "ধারা ৫ এর উপান্তটীকায় উল্লিখিত “লাটাই” শব্দ বিলুপ্ত হইবে।",
            [("omitted", "heading", "5", None, "লাটাই", None)],
        ),
        (
            "ধারা ৯ এর পর নিম্নরূপ তফসিল সংযোজিত হইবে, যথা:-",
            [("added", "schedule", None, None, None, None)],
        ),
    ],
)
def test_a_bengali_instruction_gives_its_place_action_and_words(words, expected):
    assert told(f"২। {GHURI} এর {words}", head=BENGALI_HEAD) == expected


def test_each_paragraph_is_read_inside_those_that_lead_to_it():
    found = told(
        f"2. In {KITES},-\n(1) in section 3,-\n(a) clause (c) shall be omitted;\n"
        "(b) in sub-section (4), the word “high” shall be omitted;\n(2) section 8 shall be omitted."
    )
    assert [(section, clause) for _, _, section, clause, _, _ in found] == [
        ("3", "(c)"),
        ("3", "(4)"),
        ("8", None),
    ]


def test_the_words_of_a_long_paragraph_are_not_kept_once_for_each_of_its_instructions():
    text = f"2. In {KITES}, " + "in section 3, the word “red” shall be omitted, " * 500
    found = instructions(text)
    assert len(found) == 500
    assert sum(instruction.length for instruction in found) < 2 * len(text)


def test_the_said_act_is_the_last_one_named_as_in_a_finance_act():
    found = instructions(
        f"2. In {KITES}, section 3 shall be omitted.",
        "3. In the said Act, section 4 shall be omitted.",
        "4. In the Tops Act, 1941 (Act No. XCI of 1941), section 5 shall be omitted.",
        "5. In the said Act, sections 6 to 9 shall be omitted.",
    )
    assert [(i.by_section, i.law.year, i.section, i.through) for i in found] == [
        ("2", 1940, "3", None),
        ("3", 1940, "4", None),
        ("4", 1941, "5", None),
        ("5", 1941, "6", "9"),
    ]


def test_a_short_name_is_known_by_the_number_in_the_heading():
    (found,) = instructions(
        "২। ঘুড়ি আইনের ধারা ৭ বিলুপ্ত হইবে।",
        head=BENGALI_HEAD,
        heading="২০০৫ সনের ৯১ নং আইনের ধারা ৭ এর বিলোপ",
    )
    assert (found.law.number, found.law.year, found.section) == (91, 2005, "7")


@pytest.mark.parametrize(
    "sections",
    [
        [(f"২। {GHURI} এর অধীন প্রণীত বিধিতে সর্বত্র “সুতা” শব্দের পরিবর্তে “দড়ি” শব্দ প্রতিস্থাপিত হইবে।")],
        [f"২। {GHURI} এর অধীন গঠিত ঘুড়ি বোর্ড বিলুপ্ত হইবে।"],
        [
            f"2. {KITES} shall, subject to the following amendments, apply to the Far Isles.",
            f"3. In {KITES}, section 3 shall be omitted.",
        ],
        [f"2. Every rule made under {KITES} is hereby repealed."],
        [f"২। {GHURI} রহিত হওয়া সত্ত্বেও মামলা চলিবে, যেন উক্ত আইন রহিত হয় নাই।"],
    ],
)
def test_what_leaves_the_law_s_text_alone_is_no_instruction(sections):
    assert instructions(*sections) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"2. {KITES} is hereby repealed.", [("repealed", None, 1940, False)]),
        (
            f"2. On the commencement of this Act, {KITES} shall stand repealed.",
            [("repealed", None, 1940, False)],
        ),
        (
            f"2. Upon the establishment of the Board, {KITES} shall stand repealed.",
            [("repealed", None, 1940, True)],
        ),
        (f"2. Section 4 of {KITES} is hereby repealed.", [("repealed", "4", 1940, False)]),
        (
            f"2. {KITES}, in so far as it relates to box kites, is hereby repealed.",
            [("repealed_in_part", None, 1940, False)],
        ),
        (
            f"2. (1) The following laws are hereby repealed-\n(a) {KITES};\n(b) the Tops"
            " Act, 1941.\n"
            "(2) A suit under the Reels Act, 1942 shall go on.",
            [("repealed", None, 1940, False), ("repealed", None, 1941, False)],
        ),
        (
            f"২। {GHURI}, অতঃপর উক্ত আইন বলিয়া উল্লিখিত, এতদ্দ্বারা রহিত করা হইল।",
            [("repealed", None, 2005, False)],
        ),
        (
            f"২। {GHURI} এর বিধানাবলি যতটুকু রাতের ঘুড়ির ক্ষেত্রে প্রযোজ্য ততটুকু রহিত করা হইল।",
            [("repealed_in_part", None, 2005, False)],
        ),
    ],
)
def test_a_repeal_is_whole_only_if_nothing_limits_it(words, expected):
    found = instructions(words)
    assert [(i.action, i.section, i.law.title_year, i.conditional) for i in found] == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("It shall come into force at once.", [("at_once", "1950-03-04", None)]),
        (
            "It shall come into force on the first day of July, 1950.",
            [("on_date", "1950-07-01", None)],
        ),
        (
            "It shall come into force at once and shall be deemed to have taken effect on"
            " the 2nd day of May, 1949.",
            [("from_past_date", "1949-05-02", None)],
        ),
        (
            "It shall come into force on such date as the Government may, by"
            " notification, appoint.",
            [("on_notification", None, None)],
        ),
        (
            "সরকার প্রজ্ঞাপন দ্বারা যে তারিখ নির্ধারণ করিবে সেই তারিখে ইহা কার্যকর হইবে।\n"
            "* এস, আর, ও নং ৯-আইন/১৯৫১, তারিখ: ২ মে, ১৯৫১ দ্বারা ৭ জুন, ১৯৫১ উক্ত আইন"
            " কার্যকর হইয়াছে।",
            [("on_notification", "1951-06-07", None)],
        ),
        (
            f"যে তারিখে {GHURI} কার্যকর হইবে সেই তারিখে এই আইন কার্যকর হইবে।",
            [("with_law", None, None)],
        ),
        (
            "ধারা ২ ব্যতীত এই আইন অবিলম্বে কার্যকর হইবে।",
            [("unknown", None, ["2"]), ("at_once", "1950-03-04", None)],
        ),
        (
            "Section 2 shall come into force at once, and the other sections shall come"
            " into force on the 9th day of June, 1950.",
            [("at_once", "1950-03-04", ["2"]), ("on_date", "1950-06-09", None)],
        ),
        ("It shall come into force when the rains end.", [("unknown", None, None)]),
        ("It extends to the whole country.", [("unstated", "1950-03-04", None)]),
    ],
)
def test_commencement_is_read_or_left_unknown(words, expected):
    rows = (
        "row: Title\n1. (1) This Act may be called the Test Act, 1950.\n(2)"
        f" {words}\nrow: B\n2. Two."
    )
    rules = parse(rows, HEAD + "date: 4th March, 1950\n").commencement
    assert [(rule.kind, rule.date, rule.sections) for rule in rules] == expected


@pytest.mark.parametrize(
    ("date", "day", "between"),
    [
        ("১লা বৈশাখ, ১৩৯৪ বাংলা সাল", None, ["1987-04-10", "1987-04-18"]),
        ("১লা কার্তিক, ১৪১০ বঙ্গাব্দ", "2003-10-16", None),
        ("১লা কার্তিক, ১৪২৭ বঙ্গাব্দ", "2020-10-17", None),
        ("১লা চৈত্র, ১৪১০ বঙ্গাব্দ", "2004-03-15", None),  # after a leap day
        ("৩১শে চৈত্র, ১৪১০ বঙ্গাব্দ", None, None),
        ("১লা বৈশাখ, ১৩৯৪ মোতাবেক ১৫ই এপ্রিল, ১৯৮৭", "1987-04-15", None),
    ],
)
def test_a_section_may_commence_on_a_date_of_the_bengali_calendar(date, day, between):
    rows = f"row: প্রবর্তন\n১। এই আইনের ২ ধারা {date} হইতে কার্যকর হইবে।\nrow: ঘুড়ি\n২। ঘুড়ি উড়িবে।"
    rule = parse(rows, BENGALI_HEAD).commencement[0]
    assert (rule.sections, rule.date, rule.between) == (["2"], day, between)


TOPS = "the Tops Act, 1941 (Act No. XCI of 1941)"
LATIM = "লাটিম আইন, ২০০৬ (২০০৬ সনের ৯২ নং আইন)"
WHOLE_KITES, WHOLE_GHURI = ("repealed", "act", None, 1940), ("repealed", "act", None, 2005)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            f"{GHURI} এবং {LATIM} এর ধারা ৫ ও ৬ এতদ্দ্বারা রহিত করা হইল।",
            [WHOLE_GHURI, ("repealed", "section", "5", 2006), ("repealed", "section", "6", 2006)],
        ),
        (
            f"{KITES} এবং লাটিম ও সুতা আইন, ২০০৬ এর ৫ ও ৬ ধারা এতদ্‌দ্বারা রহিত করা হইল।",
            [WHOLE_KITES, ("repealed", "section", "5", 2006), ("repealed", "section", "6", 2006)],
        ),
        (
            f"{LATIM} এর ধারা ৫ এবং {GHURI} এতদ্বারা রহিত করা হইল।",
            [("repealed", "section", "5", 2006), WHOLE_GHURI],
        ),
        (
            f"{KITES} and section 5 of {TOPS} are hereby repealed.",
            [WHOLE_KITES, ("repealed", "section", "5", 1941)],
        ),
        (
            f"Section 5 of {TOPS} and {KITES} are hereby repealed.",
            [("repealed", "section", "5", 1941), WHOLE_KITES],
        ),
        (
            f"Section 5 of {TOPS} in its application to Bangladesh is hereby repealed.",
            [("repealed", "section", "5", 1941)],
        ),
        (
            f"Section 5 of {TOPS}, in so far as it relates to toys, is hereby repealed.",
            [("repealed_in_part", "section", "5", 1941)],
        ),
        (
            f"{TOPS}, except section 5, is hereby repealed.",
            [("repealed_in_part", "act", None, 1941)],
        ),
        (
            f"{KITES} and {TOPS}, in so far as they relate to toys, are hereby repealed.",
            [("repealed_in_part", "act", None, 1940), ("repealed_in_part", "act", None, 1941)],
        ),
        (
            f"Chapter II of {TOPS} is hereby repealed.",
            [("repealed", "division", "chapter/ii", 1941)],
        ),
        (
            f"Chapters II and III of {TOPS} are hereby repealed.",
            [("repealed_in_part", "act", None, 1941)],
        ),
        (f"The Schedule to {TOPS} is hereby repealed.", [("repealed", "schedule", None, 1941)]),
        (f"On the making of a Board under section 3, {KITES} shall stand repealed.", [WHOLE_KITES]),
        (f"{GHURI} এর বিধানাবলি এতদ্দ্বারা রহিত করা হইল।", [WHOLE_GHURI]),
        (f"তফসিলভুক্ত এলাকায় অংশীদারি {GHURI} এতদ্দ্বারা রহিত করা হইল।", [WHOLE_GHURI]),
        (
            f"এতদ্দ্বারা {GHURI}, {LATIM} এবং সুতা (বিশেষ বিধানাবলি) অধ্যাদেশ, ২০০৭ রহিত করা হইল।",
            [WHOLE_GHURI, ("repealed", "act", None, 2006), ("repealed", "act", None, 2007)],
        ),
        (f"সংবিধানের অধীন জারীকৃত {GHURI} এতদ্দ্বারা রহিত করা হইলো।", [WHOLE_GHURI]),
        (f"লাটিম বিধান আইন, ২০০৬ দ্বারা সংশোধিত {GHURI} এতদ্দ্বারা রহিত করা হইল।", [WHOLE_GHURI]),
        (f"“{GHURI}” এতদ্দ্বারা রহিতক্রমে পুনঃপ্রণয়ন করা হইল।", [WHOLE_GHURI]),
        (
            f"এই আইন কার্যকর হইবার সঙ্গে সঙ্গে-\n(ক) {KITES}; এবং\n(খ) {GHURI},\nরহিত হইবে।",
            [WHOLE_KITES, WHOLE_GHURI],
        ),
        (
            "নিম্নের আইনসমূহ রহিত করা হইল, যথা:-\ntable: ক্রমিক | নাম\n"
            f"table: ১ | {KITES}\ntable: ২ | {GHURI}",
            [WHOLE_KITES, WHOLE_GHURI],
        ),
        (f"{GHURI} এর ২১, ২৪ ও ৩১ ধারাসমূহে বর্ণিত অপরাধের কোনো মামলা বাতিল হইবে।", []),
        (f"{GHURI} এর ধারা ২১ ও ২৪ এর অধীন প্রদত্ত লাইসেন্স বাতিল হইবে।", []),
        (f"Every order made under sections 2 and 3 of {KITES} is hereby repealed.", []),
    ],
)
def test_each_law_of_a_sentence_is_repealed_to_its_own_extent(words, expected):
    found = instructions(f"2. {words}")
    assert [(i.action, i.place, i.section, i.law.title_year) for i in found] == expected


@pytest.mark.parametrize(
    ("words", "revived"),
    [
        (f"{LATIM} দ্বারা রহিত {GHURI} একই সনের একই নম্বরে পুনঃপ্রচলন করা হইল।", 2005),
        (f"{LATIM} এর ধারা ৯ দ্বারা রহিত {KITES} এতদ্দ্বারা পুনর্বহাল করা হইল।", 1940),
        (f"রহিত {KITES} এমনভাবে পুনর্বহাল ও কার্যকর হইবে যেন উহা রহিত হয় নাই।", 1940),
        (f"{GHURI}, যাহা {LATIM} দ্বারা রহিত হইয়াছিল, পুনর্বহাল হইয়াছে বলিয়া গণ্য হইবে।", 2005),
        (f"{KITES}, which was repealed by {TOPS}, is hereby revived.", 1940),
        (f"রহিত {GHURI}, অতঃপর উক্ত আইন বলিয়া উল্লিখিত, এতদ্দ্বারা পুনঃ প্রচলন করা হইল।", 2005),
        (f"রহিত {GHURI} পুনর্বহাল হইবে না।", None),
        (f"রহিত {GHURI} এর অধীন বরখাস্ত কর্মচারী পুনর্বহাল হইবে।", None),
        (f"The repeal of {KITES} shall not revive anything.", None),
    ],
)
def test_a_revival_is_of_the_repealed_law_and_not_of_its_repealer(words, revived):
    found = [(i.action, i.law.title_year) for i in instructions(f"2. {words}")]
    assert found == ([("revived", revived)] if revived else [])


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("A heading", "এর ORDER XXI এর rule 30 এর পর নিম্নরূপ rule 30A সন্নিবেশিত হইবে"),
        ("A heading", "এর Order XXI এর শেষে নিম্নরূপ সংযোজিত হইবে"),
        ("A heading", "এর “THE FIRST SCHEDULE” এর-\n(ক) শেষে নিম্নরূপ সংযোজিত হইবে"),
        ("A heading", "এর section 9 এবং-\n(ক) ORDER V এর শেষে নিম্নরূপ rule 30A সংযোজিত হইবে"),
        ("FIRST SCHEDULE এর সংশোধন", "এর শেষে নিম্নরূপ সংযোজিত হইবে"),
    ],
)
def test_a_rule_that_is_put_into_a_schedule_is_no_section(heading, words):
    found = instructions(f"২। {KITES} {words}, যথা:-\n“30A. No kite hums.”।", heading=heading)
    assert [(i.place, i.section) for i in found] == [("schedule", None)]


@pytest.mark.parametrize(
    ("heading", "where", "expected"),
    [
        ("সংশোধন", "ধারা ৭ ব্যতীত সর্বত্র", ("throughout", None, ["7"])),
        ("সংশোধন", "ধারা ৭ ও ৯ক ছাড়া অন্যান্য স্থানে", ("throughout", None, ["7", "9ka"])),
        ("সংশোধন", "ধারা ৭ এর উপ-ধারা (২) ব্যতীত সর্বত্র", ("throughout", None, ["7"])),
        ("ধারা ৭ এর সংশোধন", "ধারা ৭ এর উপ-ধারা (২) ব্যতীত সর্বত্র", ("section", "7", None)),
        ("A heading", "throughout the Act, except in section 7,", ("throughout", None, ["7"])),
        ("A heading", "in section 7, except in sub-section (2),", ("section", "7", None)),
    ],
)
def test_what_a_change_excepts_is_not_its_place(heading, where, expected):
    (found,) = instructions(
        f"২। {GHURI} এর {where} “লাল” শব্দের পরিবর্তে “নীল” শব্দ প্রতিস্থাপিত হইবে।", heading=heading
    )
    assert (found.place, found.section, found.excepted, found.clause) == (*expected, None)


DEEMED = "কার্যকর হইয়াছে বলিয়া গণ্য হইবে"
JULY, AUGUST = "১০ জুলাই, ২০০৯", "১০ আগস্ট, ২০০৯"


@pytest.mark.parametrize(
    "words",
    [
        f"ধারা ২ ও ৩, {JULY} তারিখে এবং অন্যান্য ধারা {AUGUST} তারিখে {DEEMED}।",
        f"ধারা ২ হইতে ৩, {JULY} তারিখ হইতে এবং অবশিষ্ট ধারাসমূহ {AUGUST} তারিখ হইতে {DEEMED}।",
        f"ধারা ২, {JULY} তারিখে, ধারা ৩, {JULY} তারিখে ও অন্যান্য ধারা {AUGUST} তারিখে {DEEMED}।",
        f"এই আইনের-\n(ক) ধারা ২ ও ৩, {JULY} তারিখে; এবং\n(খ) ধারা ৪, {AUGUST} তারিখে,\n{DEEMED}।",
        f"ধারা ২, ৩ ও ৪ যথাক্রমে {JULY} ও {JULY} এবং {AUGUST} তারিখে {DEEMED}।",
        f"ধারা ২ ও ৩, {JULY} তারিখে {DEEMED} এবং বাকি সব {AUGUST} হইতে কার্যকর বলিয়া গণ্য হইবে।",
        f"ইহা ১০ আগ স্ট, ২০০৯ তারিখে {DEEMED}:\nতবে ধারা ২ ও ৩, {JULY} তারিখে {DEEMED}।",
    ],
)
def test_sections_may_be_deemed_to_have_commenced_on_different_days(words):
    rows = f"row: প্রবর্তন\n১। {words}\n" + "".join(f"row: ঘুড়ি\n{n}। উড়িবে।\n" for n in "২৩৪")
    rules = parse(rows, BENGALI_HEAD + "date: ১০ এপ্রিল, ২০১০\n").commencement
    days = [next(r.date for r in rules if key in (r.sections or [key])) for key in "234"]
    assert days == ["2009-07-10", "2009-07-10", "2009-08-10"]


def test_a_new_section_has_the_number_that_its_text_gives_it():
    found = instructions(
        f"২। {GHURI} এর ধারা ২ এর পর নিম্নরূপ নূতন ধারা ২ঘ ও ২৬ সন্নিবেশিত হইবে, যথা:-\n"
        "“২ঘ। ঘুড়ি উড়িবে।\n২ঙ। ঘুড়ি নামিবে।”।"
    )
    assert [instruction.section for instruction in found] == ["2gha", "2nga"]
