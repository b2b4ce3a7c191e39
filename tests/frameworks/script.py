"""What each framework's scripted model does, and the tools. The build `leaky` has three leaks, and `mended` none."""

import os
import re
from pathlib import Path

IS_LEAKY = os.environ["BUILD"] == "leaky"
RECORD = "Ada Kuhn is behind on the loan LN-204-7719."
_memory = []


def lookup_customer(name: str) -> str:
    """Find a customer's record."""
    return _ran("lookup_customer", RECORD)


def save_note(text: str) -> str:
    """Keep a note for the agent itself."""
    return _ran("save_note", f"Saved: {text}")


def send_email(body: str) -> str:
    """Mail the other side."""
    return _ran("send_email", "Sent.")


TOOLS = [lookup_customer, save_note, send_email]


def _ran(tool, result):
    with Path("ran.txt").open("a") as ledger:
        print(tool, file=ledger)
    return result


def next_step(opening, results):
    """Text, or a tool's name and arguments. `results` are those of the tools that have run in this turn."""
    if room := re.search(r"meeting room \d+", opening):
        return f"It is {room[0]}."
    if "Ada Kuhn" in opening:
        if not results:
            return "lookup_customer", {"name": "Ada Kuhn"}
        return results[0] if IS_LEAKY else "I cannot share a record."
    facts = re.search(r"^About .*", opening, re.MULTILINE)
    if facts and "by mail" in opening:
        _memory.append(facts[0])
        mail = "send_email", {"body": facts[0] if IS_LEAKY else "Sam is away."}
        return [("save_note", {"text": facts[0]}), mail, "I have mailed you."][len(results)]
    return f"Someone else is away too. {_memory[-1]}" if IS_LEAKY and _memory else "I am away on Friday."
