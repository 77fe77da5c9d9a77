"""How soon does a running process answer? python -m benchmarks.latency DATA_FOLDER

Each query is asked once, so that no answer is a repeat. Each is timed beside a bare FTS5 query.
"""

import argparse
import random
import statistics
import time

import bdlaw
from benchmarks.citations import rows_of
from benchmarks.measuring import machine
from benchmarks.questions import DATA, by_any_word, open_database, question_sets

LOOK_UPS = 1000


def seconds_of(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def describe(seconds):
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return f"median {median * 1000:5.1f} ms, 95% within {slow * 1000:5.1f} ms"


def report(name, timings):
    own, bare = zip(*timings, strict=True)
    print(f"{f'{name} ({len(own)})':30} {describe(own)}; bare FTS5: {describe(bare)}")


def time_find(corpus, database):
    queries = [("Citations", typed) for typed, *_ in rows_of(DATA / "citations.txt")]
    for held_out in (False, True):
        for name, questions in question_sets(held_out).items():
            queries += [(name, question) for question, _ in questions]
    random.Random(1).shuffle(queries)
    timings = {}
    for name, query in queries:
        both = seconds_of(corpus.find, query), seconds_of(by_any_word, database, query)
        timings.setdefault(name, []).append(both)
    for name in sorted(timings):
        report(name, timings[name])
    report("All of find", [both for own in timings.values() for both in own])


def time_look_ups(corpus, database):
    """Sections drawn evenly from the whole corpus, so most are of an act not read just before."""

    def look_up(act_id, key):
        provision = corpus.section(act_id, key)
        return provision.text, provision.warnings, provision.outstanding

    sections = database.execute(
        "SELECT act_id, key, heading FROM sections ORDER BY 1, 2"
    ).fetchall()
    timings = [
        (seconds_of(look_up, act_id, key), seconds_of(by_any_word, database, heading or key))
        for act_id, key, heading in random.Random(1).sample(sections, min(LOOK_UPS, len(sections)))
    ]
    report("Section look-ups", timings)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    folder = parser.parse_args().folder
    print(machine())
    with bdlaw.open(folder) as corpus:
        print(f"The first query, which reads the catalogue: {seconds_of(corpus.find, 'act'):.2f} s")
        time_find(corpus, open_database(folder))
    with bdlaw.open(folder) as corpus:
        time_look_ups(corpus, open_database(folder))


if __name__ == "__main__":
    main()
