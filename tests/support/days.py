"""Days that pass without waiting: all that a store holds becomes older."""

_TIMES = {
    "captures": "captured_at",
    "pages": "fetched_at",
    "attempts": "timestamp",
    "events": "timestamp",
    "queue": "queued_at",
    "batches": "started_at",
    "listing": "left_at",
    "milestones": "at",
    "change_log": "at",
}


def let_days_pass(store, days):
    db = store.db
    with db.transaction():
        triggers = db.rows("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'")
        guards = [(name, sql) for name, sql in triggers if "append-only" in sql]
        for name, _ in guards:
            db.run(f"DROP TRIGGER {name}")
        for table, column in _TIMES.items():
            earlier = f"strftime('%Y-%m-%dT%H:%M:%fZ', {column}, '{-days} days')"
            db.run(f"UPDATE {table} SET {column} = {earlier}")
        for _, sql in guards:
            db.run(sql)
