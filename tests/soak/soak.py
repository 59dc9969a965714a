"""Rival processes write one table and are killed at random, as is one that tries to close it.

After each round the table must hold exactly one whole attempt for each name: the one that was told
"committed", if any was, and never one that was told "superseded".
"""

import argparse
import collections
import contextlib
import os
import random
import signal
import tempfile
import time
import traceback

import pyarrow as pa

import zebra_table as zt

NAMES = ["part-1", "part-2", "part-10"]
RIVALS = 3
SCHEMA = "part:int, position:int, attempt:int, text:string"
HINT = "[part, position] AS keys; [attempt] AS attempts; [text] AS texts"


def rows_of(name, attempt):
    """Each attempt has other rows, and another number of them."""
    count = 200 + 1500 * attempt
    return [(NAMES.index(name), i, attempt, f"{name} {attempt} {i}") for i in range(count)]


def insert(path, name, attempt):
    inserter = zt.Writer(path).get_inserter(name)
    for row in rows_of(name, attempt):
        inserter.insert(row)
    return zt.commit(path, inserter.prepare()) if attempt % 2 else inserter.close()


def close_when_whole(path):
    while True:
        with contextlib.suppress(zt.InvalidState):
            zt.close(path)
            return "closed"
        time.sleep(0.003)


class Process:
    """Runs a function in a child, which sends its result back."""

    def __init__(self, function, *arguments):
        self.pipe, answer = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                result = function(*arguments)
            except zt.InvalidState:  # The table is closed, or is being closed.
                result = "refused"
            except BaseException:
                result = traceback.format_exc()
            os.write(answer, result.encode())
            os._exit(0)
        os.close(answer)

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def outcome(self):
        _, status = os.waitpid(self.pid, 0)
        assert os.waitstatus_to_exitcode(status) in (0, -signal.SIGKILL), f"wait status {status}"
        with open(self.pipe) as pipe:
            result = pipe.read() or "killed"
        assert result in ("committed", "superseded", "refused", "closed", "killed"), result
        return result


def race(rand, path, window):
    """Returns what each attempt was told, and what became of the closer."""
    attempts = [(name, attempt) for name in NAMES for attempt in range(RIVALS)]
    rand.shuffle(attempts)
    rivals = {key: Process(insert, path, *key) for key in attempts}
    closer = Process(close_when_whole, path)
    victims = [closer, *rand.sample(list(rivals.values()), rand.randint(1, len(rivals)))]
    rand.shuffle(victims)
    for victim in victims:
        time.sleep(rand.uniform(0, 2 * window / len(victims)))
        victim.kill()
    return {key: rival.outcome() for key, rival in rivals.items()}, closer.outcome()


def recover(path):
    """As a scheduler would: finish any close, retry what is missing, and close."""
    with contextlib.suppress(zt.InvalidState):
        zt.close(path)
    committed = {part["name"] for part in zt.status(path)["inserters"]}
    retries = {
        (name, RIVALS): insert(path, name, RIVALS) for name in NAMES if name not in committed
    }
    zt.close(path)
    return retries


def check(path, outcomes):
    table = zt.open(path)
    assert table.verify() == []
    rows = list(zip(*pa.table(table).to_pydict().values(), strict=True))
    winners = {NAMES[part]: attempt for part, _, attempt, _ in rows}
    assert rows == [row for name in NAMES for row in rows_of(name, winners[name])]
    for (name, attempt), outcome in outcomes.items():
        if outcome != "killed":
            assert (winners[name] == attempt) == (outcome == "committed"), (name, outcomes)
    return sum(outcomes[winner] == "killed" for winner in winners.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--under", help="a folder or S3 URL in which to leave the tables")
    options = parser.parse_args()
    rand = random.Random(options.seed)
    tally = collections.Counter()
    window = 0.05
    for number in range(options.rounds):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{options.under or folder}/table-{number}"
            zt.Writer(path, SCHEMA, HINT, rand.choice([None, "part, position"]), expect=NAMES)
            outcomes, closer = race(rand, path, window)
            # Keeps the kills spread over the life of an attempt, whatever the machine's speed.
            killed = list(outcomes.values()).count("killed")
            window = min(1.0, window * (1.1 if killed > len(outcomes) / 3 else 0.9))
            outcomes |= recover(path)
            tally["killed, yet in the table"] += check(path, outcomes)
            tally.update([*outcomes.values(), f"closer {closer}"])
    print(
        f"{options.rounds} rounds passed:",
        ", ".join(f"{n} {what}" for what, n in tally.most_common()),
    )


if __name__ == "__main__":
    main()
