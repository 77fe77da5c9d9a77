"""Does `find` answer questions? python -m benchmarks.questions DATA_FOLDER [--held-out] [--misses]

The published stories are those of ../shared/questions/legal-qa.jsonl, from the Bangladesh Legal QA
Dataset (Moniruzzaman Mahadi et al., 2026, CC BY 4.0). The other sets are model-written. Each
set is split in two. Ranking is tuned on one half, and `--held-out` scores the other unseen.
"""

import argparse
import hashlib
import json
import sqlite3
from collections import defaultdict
from pathlib import Path

import bdlaw
from bdlaw.query.search.glossary import term_of
from bdlaw.text.folding import is_bengali
from bdlaw.text.numbers import section_key
from benchmarks.citations import rows_of

STORIES = Path(__file__).parents[2] / "shared" / "questions" / "legal-qa.jsonl"
DATA = Path(__file__).parent / "data"
FORMS = {"en": "English", "bn": "Bengali", "roman": "romanised Bengali"}


def published_stories(file):
    for line in file.read_text("utf-8").splitlines():
        row = json.loads(line)
        yield row["question"], {(act, section_key(str(number))) for act, number in row["gold"]}


def written_questions(name, form=None):
    for *forms, question, answers in rows_of(DATA / name):
        if forms and forms != [form]:
            continue
        pairs = (answer.split("/") for answer in answers.split())
        yield question, {(int(act), key) for act, key in pairs}


def is_held_out(answers):
    """By the answer, so that a question and its translation fall in the same half."""
    return hashlib.sha256(repr(sorted(answers)).encode()).digest()[0] % 2 == 1


def question_sets(held_out, stories_file=STORIES):
    """One half of each set of questions, by the set's name."""

    def half(questions):
        return [(text, answers) for text, answers in questions if is_held_out(answers) == held_out]

    ending = "_held_out.txt" if held_out else ".txt"
    sets = {
        f"Lay questions in {name}": list(written_questions(f"lay_questions{ending}", form))
        for form, name in FORMS.items()
    }
    sets |= {
        "Short questions": half(written_questions("short_questions.txt")),
        "Everyday stories": list(written_questions(f"everyday_stories{ending}")),
    }
    if stories_file.is_file():
        sets["Published stories"] = half(published_stories(stories_file))
    else:
        print(f"The published stories are left out: there is no {stories_file}.")
    return sets


def open_database(folder):
    return sqlite3.connect(f"{Path(folder, 'bdlaw.sqlite3').resolve().as_uri()}?mode=ro", uri=True)


def by_any_word(database, question):
    """The baseline: the question's words joined by OR, ranked by FTS5's BM25 alone."""
    match = " OR ".join(f'"{word}"' for word in dict.fromkeys(term_of(question)))
    best = "SELECT rowid, rank FROM search WHERE search MATCH ? ORDER BY rank LIMIT 10"
    sql = f"SELECT act_id, key FROM ({best}) AS hit JOIN sections ON id = hit.rowid ORDER BY rank"
    return database.execute(sql, [match]).fetchall()


def rank_of(answers, found):
    return next((place for place, hit in enumerate(found, 1) if hit in answers), None)


def share_within(ranks, last_place):
    return sum(rank is not None and rank <= last_place for rank in ranks) / len(ranks)


def score(corpus, database, name, questions, show_misses):
    """Gives, for each question that was answered, whether it was called weak."""
    languages = {act.act_id: act.language for act in corpus.acts()}
    ranks, baseline, were_weak = defaultdict(list), defaultdict(list), []
    for question, answers in questions:
        findings = corpus.findings(question, limit=10)
        found = [(hit.act_id, hit.key) for hit in findings.hits]
        language = "bn" if is_bengali(question) else "en"
        is_same = any(languages.get(act) == language for act, _ in answers)
        group = "in the act's language" if is_same else "across languages"
        group = "all" if name.startswith("Lay") else group
        ranks[group].append(rank := rank_of(answers, found))
        if database:
            baseline[group].append(rank_of(answers, by_any_word(database, question)))
        if rank:
            were_weak.append(findings.is_weak)
        elif show_misses:
            print(question, sorted(answers), found[:4])
    for group, own in sorted(ranks.items(), reverse=True):
        shares = " ".join(f"{share_within(own, last_place):.0%}" for last_place in (1, 3, 10))
        beside = f"; by OR, in 10: {share_within(baseline[group], 10):.0%}" if database else ""
        print(f"{name}, {group} ({len(own)}): first, in 3, in 10: {shares}{beside}")
    return were_weak


def weakness_without_a_law(corpus, held_out):
    rows = rows_of(DATA / f"no_law_questions{'_held_out' if held_out else ''}.txt")
    return [corpus.findings(question).is_weak for _, question in rows]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--stories", type=Path, default=STORIES)
    parser.add_argument("--baseline", action="store_true", help="also score words joined by OR")
    halves = parser.add_mutually_exclusive_group()
    halves.add_argument("--held-out", action="store_true")
    halves.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    corpus = bdlaw.open(options.folder)
    database = open_database(options.folder) if options.baseline else None
    answered = []
    for name, questions in question_sets(options.held_out, options.stories).items():
        answered += score(corpus, database, name, questions, options.misses)
    no_law = weakness_without_a_law(corpus, options.held_out)
    for name, were_weak in (("were answered", answered), ("no law answers", no_law)):
        print(f"Weak, of the {len(were_weak)} that {name}: {sum(were_weak) / len(were_weak):.0%}")


if __name__ == "__main__":
    main()
