"""Does `find` answer questions? python -m benchmarks.questions DATA_FOLDER [--held-out] [--misses]

The stories are those of ../shared/questions/legal-qa.jsonl, from the Bangladesh Legal QA Dataset
(Moniruzzaman Mahadi et al., 2026, CC BY 4.0). The short questions are model-written. Each set is
split in two. Ranking is tuned on one half; `--held-out` scores the other, and shows no question.
"""

import argparse
import hashlib
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

import bdlaw
from bdlaw.model.numbers import section_key
from bdlaw.model.text import is_bengali
from benchmarks.citations import rows_of
from benchmarks.measuring import machine

STORIES = Path(__file__).parents[2] / "shared" / "questions" / "legal-qa.jsonl"
SHORT = Path(__file__).parent / "data" / "short_questions.txt"


def stories(file):
    for line in file.read_text("utf-8").splitlines():
        row = json.loads(line)
        yield row["question"], {(act, section_key(str(number))) for act, number in row["gold"]}


def short_questions():
    for question, answers in rows_of(SHORT):
        pairs = (answer.split("/") for answer in answers.split())
        yield question, {(int(act), key) for act, key in pairs}


def is_held_out(answers):
    """By the answer, so that a question and its translation fall in the same half."""
    return hashlib.sha256(repr(sorted(answers)).encode()).digest()[0] % 2 == 1


def score(corpus, name, questions, options):
    languages = {act.act_id: act.language for act in corpus.acts()}
    ranks, seconds = defaultdict(list), []
    for question, answers in questions:
        if is_held_out(answers) != options.held_out:
            continue
        started = time.perf_counter()
        hits = corpus.find(question, limit=10)
        seconds.append(time.perf_counter() - started)
        found = [(hit.act_id, hit.key) for hit in hits]
        rank = next((at for at, hit in enumerate(found, 1) if hit in answers), None)
        language = "bn" if is_bengali(question) else "en"
        is_same = any(languages.get(act) == language for act, _ in answers)
        ranks["in the act's language" if is_same else "across languages"].append(rank)
        if options.misses and rank is None and not options.held_out:
            print(question, sorted(answers), found[:4])
    for group, own in sorted(ranks.items(), reverse=True):
        shares = (sum(bool(r and r <= n) for r in own) / len(own) for n in (1, 3, 10))
        print(f"{name}, {group} ({len(own)}): first, in 3, in 10:", *(f"{s:.0%}" for s in shares))
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"{name}: median {median * 1000:.0f} ms, 95% within {slow * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--stories", type=Path, default=STORIES)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    corpus = bdlaw.open(options.folder)
    print(machine())
    score(corpus, "Short questions", short_questions(), options)
    if options.stories.is_file():
        score(corpus, "Stories", stories(options.stories), options)
    else:
        print(f"The stories are left out: there is no {options.stories}.")


if __name__ == "__main__":
    main()
