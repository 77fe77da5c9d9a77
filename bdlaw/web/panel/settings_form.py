"""The settings form. It saves only what was edited, so an older tab undoes nothing."""

from collections.abc import Mapping

from bdlaw.model.errors import InputError
from bdlaw.model.settings import checked_settings
from bdlaw.store.folder import Store
from bdlaw.web.panel.notices import FormNotice

# Beside each setting, a hidden field with this prefix has the value that the page was loaded with.
_LOADED = "loaded_"


def edited_settings(form: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in form.items()
        if not name.startswith(_LOADED) and value.strip() != form.get(_LOADED + name)
    }


def save_settings(store: Store, form: Mapping[str, str]) -> FormNotice:
    edited = checked_settings(edited_settings(form))
    if not edited:
        return FormNotice(["No setting was edited, so none was saved."], beside="settings")
    with store.db.transaction():
        _refuse_conflicts(edited, form, stored=store.settings.read().model_dump())
        store.settings.change(edited)
    saved = ", ".join(f"{name} = {value}" for name, value in edited.items())
    lines = [f"Saved {saved}.", "A running crawl takes the settings up at its next act."]
    return FormNotice(lines, beside="settings")


def _refuse_conflicts(
    edited: Mapping[str, int], form: Mapping[str, str], stored: Mapping[str, int]
) -> None:
    conflicts = []
    for name, value in edited.items():
        loaded = form.get(_LOADED + name)
        if loaded not in (None, str(stored[name])) and value != stored[name]:
            conflicts.append(
                f"{name} was changed to {stored[name]} after this page was loaded."
                f" Save again to make it {value}."
            )
    if conflicts:
        raise InputError("\n".join([*conflicts, "Nothing was saved."]))
