"""The settings that Scrapyd loads from a deployed egg. They see to it that the egg is what runs.

Scrapyd puts the egg last on the path, behind the bdlaw that is installed beside it. This module is
outside the package, so that it can put the egg first before any of the package is imported.
"""

import sys
from importlib.machinery import PathFinder

sys.path[:0] = [p for p in sys.path if p.endswith(".egg") and PathFinder.find_spec("bdlaw", [p])]

from bdlaw.settings import *  # noqa: E402, F403
