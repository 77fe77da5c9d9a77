"""The invented texts that fuzz.py mutates."""

KITES = "the Kites Act, 1940 (Act No. XC of 1940)"
GHURI = "ঘুড়ি আইন, ১৯৪০ (১৯৪০ সনের ৯০ নং আইন)"
BY = "by section 2 of the Kites (Amendment) Act, 1990 (Act No. XC of 1990)"
BY_IN_BENGALI = "ঘুড়ি (সংশোধন) আইন, ১৯৯০ (১৯৯০ সনের ৯০ নং আইন) এর ২(ক) ধারাবলে"

CITATIONS = [
    f"See clause (a) of sub-section (1) of section 3 of {KITES}, and ss. 2-3 of that Act.",
    "Held u/s 2/3 r/w section 3(1)(b) Kites Act; Order VII rule 11 C.P.C.; Art. 102(2).",
    "Sections 2 to 3A and Article 4 of the First Schedule to Ordinance No. XCI of 1985.",
    f"{GHURI} এর ধারা ৩ এর উপ-ধারা (১) এর দফা (ক) ও ২ হইতে ৩ক ধারায়, উক্ত আইনের ২ ধারা।",
]
INSTRUCTIONS = [
    f"In {KITES}, in section 2, for the word “high” the word “low” shall be substituted.",
    f"In {KITES},-\n(1) in section 3, in sub-section (1),-\n(a) clause (b) shall be omitted;\n"
    "(b) after the word “red”, the words “or blue” shall be inserted;\n"
    "(2) sections 4 to 9 shall be omitted.",
    f"In {KITES}, for sections 2 and 3, the following shall be substituted, namely:-\n"
    "“2. Height.- Fly low.\n3. Tails.- (1) Any tail will do.”",
    f"In {KITES}, throughout the Act, for the words “high” and “pink” the words “low” and “red”"
    " shall respectively be substituted, and Chapter IV shall be omitted.",
    f"(1) On the commencement of this Act, {KITES}, hereinafter called the said Act, in so far as"
    " it relates to tails, is hereby repealed.\n(2) The following laws shall stand repealed:-\n"
    "(a) the Tops Act, 1941 (XCI of 1941); and\n(b) section 3 of Ordinance XCI of 1985.",
    f"{GHURI} এর ধারা ৩ এর উপ-ধারা (১) এ উল্লিখিত “লাল” শব্দের পরিবর্তে ‘‘নীল’’ শব্দ প্রতিস্থাপিত হইবে।",
    f"{GHURI} এর ধারা ৩ এর পর নিম্নরূপ নূতন ধারা ৩ক সন্নিবেশিত হইবে, যথা:-\n“৩ক। লেজ।- (১) ঘুড়ি উড়িবে।”।",
    f"(১) {GHURI}, অতঃপর উক্ত আইন বলিয়া উল্লিখিত, এতদ্দ্বারা রহিত করা হইল।",
]
COMMENCEMENTS = [
    "It shall come into force at once.",
    "Sections 2 to 3 shall be deemed to have come into force on the 1st day of July, 1989, and the"
    " other provisions shall come into force on the 31st December, 1990.",
    "Except section 3 and Chapter II, it shall come into force on such date as the Government may,"
    " by notification, appoint.\n* S.R.O. No. 9 brought it into force on 1st May, 1991.",
    f"It shall come into force on the date on which {KITES} comes into force.",
    "ধারা ২ ব্যতীত এই আইন ১ জুলাই, ১৯৯০ তারিখে কার্যকর হইবে এবং উক্ত ধারা অবিলম্বে কার্যকর হইবে।",
    "নিম্নবর্ণিত ধারা সরকার প্রজ্ঞাপন দ্বারা যে তারিখ নির্ধারণ করিবে সেই তারিখে কার্যকর হইবে, যথা:-\n(ক) ধারা ৩।",
]
NOTES = [
    f"The word “low” was substituted for the word “high” {BY} (with effect from 1st July, 1990).",
    f"The colon (:) was substituted for the full stop (.) and then a proviso was added {BY}.",
    f"Throughout this Act, the words “low” and “red” were substituted for “high” or “up” and “pink”"
    f" respectively {BY}.",
    f"Sections 2 to 3 were inserted by Ordinance XCI of 1985 and re-numbered as (1) {BY}.",
    f"“নিচু” শব্দ “উঁচু” শব্দের পরিবর্তে {BY_IN_BENGALI} প্রতিস্থাপিত যাহা ১৯৯০ সনের ১ জুলাই হইতে কার্যকর।",
]
QUEUE_FILES = [
    'Title\nact_id;name\n11;"A, b"\n২৬;x\n',
    "1500-1510, 11.0 # c\nbdlaws.minlaw.gov.bd/act-1.html",
    '{"acts": [11, "26", {"act_id": 5, "url": "http://bdlaws.minlaw.gov.bd/act-5.html"}]}',
    '{"id": 1, "link": "/act-11.html"}\n{"act_id": {"0": 26.0}}\n',
    '{"batchId":"B","retryAttempt":1,"failedItems":[1,{"id":"2"}],"retryStrategy":"FULL_BATCH",'
    '"retryReason":"x"}',
]
NAMES_FILES = [
    "# mine\nAct 90 of 1940 | Kites | KA\nBengal Act XC/1941 | order in First Schedule | Tops\n",
    'Citation,Name,Notes\r\n"১৯৪০ সনের ৯০ নং আইন",ঘুড়ি আইন,"a; b\nc"\r\nP.O. 9 of 1972,Winds,\r\n',
]
