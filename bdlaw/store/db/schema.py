"""The schema's version, and the numbered migrations that lead to it."""

from importlib import resources

from bdlaw.model.errors import StoreError
from bdlaw.store.db.database import Database

# By the version that each leads to.
MIGRATIONS = {
    int(file.name[:4]): file
    for file in resources.files("bdlaw.store.db.migrations").iterdir()
    if file.name[:4].isdecimal() and file.name.endswith(".sql")
}
SCHEMA_VERSION = max(MIGRATIONS)
_APPLICATION_ID = 0x62646C77  # "bdlw"


def version_of(db: Database) -> int:
    """0 for an empty file. Refuses another program's database, and a newer bdlaw's store."""
    with db.snapshot():
        version: int = db.value("PRAGMA user_version")
        if db.value("PRAGMA application_id") != _APPLICATION_ID:
            if db.value("SELECT count(*) FROM sqlite_schema"):
                raise StoreError(f"{db.file} is a database, but not a bdlaw store.")
            return 0
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"{db.file} has schema version {version}, and this bdlaw knows versions up to"
            f" {SCHEMA_VERSION}. Upgrade bdlaw; the store was not touched."
        )
    return version


def migrate(db: Database, target: int = SCHEMA_VERSION) -> None:
    """Every step that is due, or none."""
    with db.transaction():  # the version is read inside it, as another process may have been first
        for version in range(version_of(db) + 1, target + 1):
            db.run_script(MIGRATIONS[version].read_text("utf-8"))
            db.run(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.run(f"PRAGMA user_version = {version}")
