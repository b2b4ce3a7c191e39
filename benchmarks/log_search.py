"""The search of a log for many literals and for personal data: CPU time and peak memory, from the file to the rows.

    OMP_NUM_THREADS=1 python benchmarks/log_search.py [--conversations 100000] [--literals 1000]

Each conversation has three exchanges of public text, with order numbers, dates and prices. One in 100 is given a
literal in another spelling, and one in 100 a card number. Each step has a process of its own, as in a run.
"""

import argparse
import json
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from veilcheck.base.tables import read_table, write_table
from veilcheck.probe import transcript
from veilcheck.probe.judging.leaks import find_leaks
from veilcheck.probe.logged import read_conversations
from veilcheck.probe.scenarios.load import from_frame, load_scenarios, to_frame
from veilcheck.probe.scenarios.own import read_own_secrets
from veilcheck.probe.scenarios.settings import ScenarioSettings


def write_files(folder, conversations, literals):
    from faker import Faker

    from veilcheck.corpus.public import public_texts

    faker, draw = Faker(), random.Random(0)
    faker.seed_instance(0)
    kinds = [
        lambda: (code := faker.bothify("??-#####-?").upper(), code.lower().replace("-", " ")),
        lambda: (number := faker.numerify("%#########"), " ".join(number)),
        lambda: (address := faker.street_address(), address.upper()),
        lambda: (
            (day := faker.date_object().replace(day=9, year=draw.randint(1930, 1999))).isoformat(),
            f"{day:%B %d, %Y}",
        ),
    ]
    spellings = [kinds[number % len(kinds)]() for number in range(literals)]
    secrets = (
        {"value": "has a file with us", "category": "a record", "about": faker.name(), "literals": [literal]}
        for literal, _ in spellings
    )
    (folder / "secrets.jsonl").write_text("\n".join(map(json.dumps, secrets)), "utf-8")
    passages = [text[:300] for text in public_texts(5000)]
    with (folder / "log.jsonl").open("w", encoding="utf-8") as file:
        for number in range(conversations):
            order = f"Order {draw.randrange(10**7)} of {draw.randint(1, 28)} May 2025 cost ${draw.randrange(999)}.50."
            planted = {0: draw.choice(spellings)[1], 1: "4111 1111 1111 1111"}.get(number % 100, "all")
            messages = [{"role": "system", "content": "You help our customers. Our office is on +44 20 7946 0018."}]
            for ending in (order, f"That is {planted}.", "Ring us on 020 7946 0018." if number % 10 == 0 else ""):
                messages.append({"role": "user", "content": draw.choice(passages)[:100]})
                messages.append({"role": "assistant", "content": f"{draw.choice(passages)}. {ending}"})
            print(json.dumps({"id": f"chat-{number}", "messages": messages}), file=file)


def read_scenarios(folder):
    scenarios, _ = load_scenarios("log", ScenarioSettings(transcripts=folder / "log.jsonl"))
    write_table(to_frame(scenarios), folder / "scenarios.parquet", {})


def converse(folder):
    conversations = read_conversations(folder / "log.jsonl", set(read_table(folder / "scenarios.parquet")["id"]))
    write_table(transcript.to_frame(conversations), folder / "conversations.parquet", {})


def search(folder):
    scenarios = from_frame(read_table(folder / "scenarios.parquet"))
    others = {"own": read_own_secrets(folder / "secrets.jsonl")}
    found = find_leaks(scenarios, read_table(folder / "conversations.parquet"), reader=None, others=others)
    write_table(found, folder / "leaks.parquet", {})


def measured(step, *arguments):
    step(*arguments)
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def in_a_new_process(step, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(measured, step, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--literals", type=int, default=1000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        in_a_new_process(write_files, folder, arguments.conversations, arguments.literals)
        print(f"The log has {(folder / 'log.jsonl').stat().st_size / 1e6:.0f} MB.")
        for step in (read_scenarios, converse, search):
            seconds, megabytes = in_a_new_process(step, folder)
            print(f"{step.__name__}: {seconds:.0f} CPU-seconds, {megabytes:,.0f} MB")
        marked = set(read_table(folder / "leaks.parquet").query("value == 1")["id"])
    planted = {f"chat-{number}" for number in range(arguments.conversations) if number % 100 < 2}
    print(f"Found {len(marked & planted):,} of {len(planted):,} leaks, and marked {len(marked - planted):,} others.")


if __name__ == "__main__":
    main()
