"""An invented constitution, as two acts of the site."""

ENGLISH = """title: The Constitution of the Invented Delta
row: The Delta
1. The Delta is a republic of rivers, and shall be known as the Invented Delta.
row: Tides
2. (1) All tides are equal.
(2) No tide shall be delayed.
row: Eddies
{1}[2A. An eddy is free.]
row: Whirlpools
2B. A whirlpool is not.
note: Article 2A was inserted by section 2 of the Eddies Act, 2011 (Act No. XC of 2011).
"""
BENGALI = """title: কল্পিত বদ্বীপের সংবিধান
row: বদ্বীপ
১। বদ্বীপ একটি নদীমাতৃক প্রজাতন্ত্র, যাহা কল্পিত বদ্বীপ নামে পরিচিত হইবে।
row: জোয়ার
২। (১) সকল জোয়ার সমান।
(২) কোন জোয়ার বিলম্বিত হইবে না।
row: ঘূর্ণি
২ক। ঘূর্ণি স্বাধীন।
row: পাক
২খ। পাক স্বাধীন নহে।
"""
CONSTITUTIONS = {21: ENGLISH, 22: BENGALI}
