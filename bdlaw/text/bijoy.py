"""Bijoy, the legacy encoding in which Bengali is kept as Latin letters and signs."""

import re

from bdlaw.text.folding import squeeze

# What its commonest vowel signs and conjuncts come out as.
_SIGN = re.compile("[‡†ˆ‰¨©¯Ö¶¤ª«š›œ¿`~]")


def is_bijoy(text: str) -> bool:
    """In Bijoy, v and w are the vowel signs া and ি. They are 3% of English."""
    printed = squeeze(text)
    signs = len(_SIGN.findall(printed))
    vowel_signs = printed.count("v") + printed.count("w")
    return signs >= 2 and vowel_signs >= 1 and signs + vowel_signs > 0.15 * len(printed)
