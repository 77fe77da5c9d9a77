"""How soon do commands answer from the shell, beside those of an earlier release?

python benchmarks/shell.py DATA_FOLDER EARLIER_CHECKOUT ITS_DATA_FOLDER

Let each release import the same pages into its own data folder first. The two take turns, and each
figure is the mean processor time of its runs.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

from measuring import machine

CHECKOUT = Path(__file__).parents[1]
RUNS = 25
COMMANDS = (
    ["show", "11", "302"],
    ["show", "Penal Code", "302"],
    ["show", "952", "2"],
    ["show", "1429", "2"],
    ["find", "murder"],
    ["find", "arrest without warrant"],
    ["find", "আয়কর"],
    ["find", "section 302 Penal Code"],
    ["find", "When can bail be granted in a non-bailable offence?"],
    ["search", "murder"],
    ["status"],
    ["--help"],
)


def processor_seconds(checkout, data, words):
    environment = os.environ | {"PYTHONPATH": str(checkout), "BDLAW_DATA_DIR": str(data)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    before = os.times()
    command = [sys.executable, "-m", "bdlaw", *words]
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"bdlaw {words} in {checkout} ended with {done.returncode}:\n{done.stderr}")
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "earlier_checkout", "earlier_data"):
        parser.add_argument(name, type=lambda typed: Path(typed).resolve())
    options = parser.parse_args()
    print(machine())
    for words in COMMANDS:
        # The first release had no `find`, so its `search` stands beside that.
        earlier_words = ["search", *words[1:]] if words[0] == "find" else words
        own, earlier = [], []
        for _ in range(RUNS):
            own.append(processor_seconds(CHECKOUT, options.data, words))
            earlier.append(
                processor_seconds(options.earlier_checkout, options.earlier_data, earlier_words)
            )
        now, then = statistics.mean(own), statistics.mean(earlier)
        print(f"{now:5.2f} s against {then:5.2f} s, {now / then:4.2f} times: {' '.join(words)}")


if __name__ == "__main__":
    main()
