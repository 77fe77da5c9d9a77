"""The paths of nodes, which are also the addresses of `bdlaw serve`."""


def act_path(act_id: int) -> str:
    return f"/act/{act_id}"


def section_path(act_id: int, key: str | None) -> str:
    """Without a key, the act's."""
    return f"{act_path(act_id)}/section/{key}" if key else act_path(act_id)
