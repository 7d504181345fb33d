"""Lends a PostgreSQL, and what can be put around it, to the tests in JavaScript, until its input ends.

Each line of input is a JSON list: the port of a part, the name of a method, and the arguments. Each answer is a line of
JSON too. The first, unasked, is the PostgreSQL itself.
"""
from __future__ import annotations

import json
import sys
from contextlib import ExitStack
from typing import Any, Callable

from delaying_proxy import DelayingProxy
from real_pgbouncer import PgBouncer
from real_postgres import Postgres, Standby

MAKERS: dict[str, Callable[..., Any]] = {
    "standby": Standby,
    "pgbouncer": PgBouncer,
    "proxy": lambda part, round_trip_ms: DelayingProxy(part.url, round_trip_ms),
}


def main() -> None:
    with ExitStack() as running:
        parts: dict[int, Any] = {}

        def start(part: Any) -> dict[str, object]:
            running.enter_context(part)
            parts[part.port] = part
            return {"port": part.port, "url": part.url}

        print(json.dumps(start(Postgres("-c", "fsync=off"))), flush=True)
        for port, name, *arguments in map(json.loads, sys.stdin):
            part = parts[port]
            answer = start(MAKERS[name](part, *arguments)) if name in MAKERS else getattr(part, name)(*arguments)
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
