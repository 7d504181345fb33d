"""crash_at_every_line.py BACKEND ARGUMENT...

Runs one command of the example backend again and again from the same database, killing it one line later each time and
then letting it run again. Prints how many kills there were, and fails unless every one led to the same database.
"""

import codecs
import itertools
import os
import runpy
import signal
import sqlite3
import sys
import urllib.request
from contextlib import closing

script, *arguments = sys.argv[1:]
main = runpy.run_path(script)["main"]
database = os.environ["SHOP_DATABASE"]
# Each child would otherwise spend most of its time on these.
urllib.request.install_opener(urllib.request.build_opener())
codecs.lookup("idna")


def run(lines):
    """Returns whether it was killed."""
    if (child := os.fork()) != 0:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL), status
        return status != 0
    counter = itertools.count(1)

    def trace(frame, event, _):
        if event == "line" and next(counter) == lines:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace if frame.f_code.co_filename == script else None

    sys.stdout = open(os.devnull, "w")
    sys.settrace(trace)
    main(arguments)
    os._exit(0)


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


copy(database, "before.db")
outcomes = set()
for lines in itertools.count(1):
    copy("before.db", database)
    killed = run(lines)
    run(None)
    with closing(sqlite3.connect(database)) as shop:
        # The cursor may differ, since a game that a run starts is itself an event.
        outcomes.add("\n".join(line for line in shop.iterdump() if not line.startswith('INSERT INTO "feed"')))
    if not killed:
        break
assert len(outcomes) == 1, outcomes
print(lines - 1)
