"""Tunes Python for a command that looks one thing up and ends.

None of this suits a server or a crawl, which run for long and have threads.
"""

import atexit
import gc
import os

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def tune() -> None:
    # Nearly all that a look-up makes is used to its end, so there is little garbage to collect.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)

    # Pydantic would search every installed package for plugins, and build the validator of every
    # model that is imported. A look-up uses few of them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from pydantic import BaseModel

    BaseModel.model_config["defer_build"] = True
