"""What do twenty clients at once cost `serve`? python -m benchmarks.serving DATA_FOLDER

A new server answers the same requests twice over: for one client, and for twenty. Four in five are
for a section, drawn evenly from the whole corpus, and the others are questions. Half go to the
JSON API, and half to the reader.
"""

import argparse
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import httpx
import psutil

from benchmarks.measuring import machine
from benchmarks.questions import open_database, question_sets

REQUESTS = 1000


def paths_to_ask(folder):
    draw = random.Random(1)
    sections = open_database(folder).execute("SELECT act_id, key FROM sections").fetchall()
    questions = [question for found in question_sets(False).values() for question, _ in found]
    for _ in range(REQUESTS):
        (act_id, key), question = draw.choice(sections), quote(draw.choice(questions))
        of_section = [f"/api/v1/acts/{act_id}/sections/{key}", f"/act/{act_id}/section/{key}"]
        of_question = [f"/api/v1/find?q={question}", f"/search?q={question}"]
        yield draw.choice(of_section if draw.random() < 0.8 else of_question)


def measure(folder, paths, clients):
    """The server's processor seconds for a request, and its peak memory in MB."""
    command = [sys.executable, "-m", "bdlaw", "--data-dir", folder, "serve", "--port", "0"]
    environment = os.environ | {"BDLAW_BASE_URL": "http://127.0.0.1:9"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            process = psutil.Process(server.pid)
            at_start = sum(process.cpu_times()[:2])
            with httpx.Client(base_url=url, trust_env=False, timeout=300) as web:

                def ask(path):
                    answer = web.get(path, follow_redirects=True)
                    answer.raise_for_status()
                    return process.memory_info().rss

                with ThreadPoolExecutor(clients) as pool:
                    peak = max(pool.map(ask, paths))
            return (sum(process.cpu_times()[:2]) - at_start) / len(paths), peak / 2**20
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    folder = parser.parse_args().folder
    print(machine())
    paths = list(paths_to_ask(folder))
    for clients in (1, 20):
        seconds, megabytes = measure(folder, paths, clients)
        print(f"{clients:2} at once: {seconds * 1000:.1f} ms of processor, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
