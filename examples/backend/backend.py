#!/usr/bin/env python3
"""A studio's backend in small: it charges a life, starts a game, and pays for a win exactly once.

    backend.py start USER LEVEL TICKET   prints the link to play at; the same ticket never charges again
    backend.py collect                   settles the games that have ended; run it every second or so
    backend.py show USER

MATCH3_ADMIN_TOKEN is needed. MATCH3_ADMIN_URL, MATCH3_URL and SHOP_DATABASE have defaults.
It may be killed at any point: run the same command again.
"""

import hashlib
import json
import os
import sqlite3
import sys
import urllib.error
import urllib.request
from typing import Any

COINS_PER_STAR = 10

SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, lives INT DEFAULT 5, coins INT DEFAULT 0);
CREATE TABLE IF NOT EXISTS plays (key TEXT PRIMARY KEY, user TEXT, level TEXT, game_id TEXT, settled INT DEFAULT 0);
CREATE TABLE IF NOT EXISTS feed (cursor TEXT);
INSERT INTO feed SELECT '' WHERE NOT EXISTS (SELECT 1 FROM feed);
"""


class Refused(Exception):
    """The server did nothing, and would answer the same again."""


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    """POSTs the body, if there is one. After an OSError the outcome is unknown, so the call must be repeated."""
    request = urllib.request.Request(
        os.environ.get("MATCH3_ADMIN_URL", "http://127.0.0.1:9090") + "/admin/v1/" + path,
        None if body is None else json.dumps(body).encode(),
        {"Authorization": "Bearer " + os.environ.get("MATCH3_ADMIN_TOKEN", "")},
    )
    try:
        with urllib.request.urlopen(request, timeout=10) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        if error.code == 401 or error.code >= 500:
            raise
        raise Refused(json.load(error)["error"]["message"]) from None


def settle(shop: sqlite3.Connection, key: str, lives: int, coins: int) -> None:
    """Only a play's first outcome counts: after a restore, a game that was paid for may come again as void."""
    for (user,) in shop.execute("UPDATE plays SET settled = 1 WHERE key = ? AND NOT settled RETURNING user", [key]):
        shop.execute("UPDATE users SET lives = lives + ?, coins = coins + ? WHERE name = ?", [lives, coins, user])


def order_games(shop: sqlite3.Connection) -> None:
    """Gets a game for each play that has been charged for. The key makes a repeat give the same game."""
    waiting = shop.execute("SELECT key, user, level FROM plays WHERE game_id IS NULL AND NOT settled").fetchall()
    for key, user, level in waiting:
        with shop:
            try:
                seat = {"playerId": call("players", {"studioId": user})["playerId"], "boosters": {"hammer": 1}}
                order = {"requestKey": key, "reference": key, "mode": "MODE_CAMPAIGN", "level": level, "seats": [seat]}
                shop.execute("UPDATE plays SET game_id = ? WHERE key = ?", [call("games", order)["gameId"], key])
            except Refused as refusal:
                print(f"{user} gets their life back: {refusal}", file=sys.stderr)
                settle(shop, key, lives=1, coins=0)


def start(shop: sqlite3.Connection, user: str, level: str, ticket: str) -> None:
    key = hashlib.sha256(json.dumps([user, ticket]).encode()).hexdigest()
    with shop:  # the charge and the note of what it bought are one transaction
        shop.execute("INSERT OR IGNORE INTO users (name) VALUES (?)", [user])
        if shop.execute("INSERT OR IGNORE INTO plays (key, user, level) VALUES (?, ?, ?)", [key, user, level]).rowcount:
            if not shop.execute("UPDATE users SET lives = lives - 1 WHERE name = ? AND lives > 0", [user]).rowcount:
                raise Refused(f"{user} has no lives left")
    order_games(shop)
    (game_id,) = shop.execute("SELECT game_id FROM plays WHERE key = ?", [key]).fetchone()
    if game_id is None:
        raise Refused("this ticket got no game")
    player_id = call("players", {"studioId": user})["playerId"]
    token = call(f"players/{player_id}/tokens", {"lifetimeSeconds": 3600})["token"]
    print(f"{os.environ.get('MATCH3_URL', 'http://127.0.0.1:8080')}/#token={token}&game={game_id}")


def collect(shop: sqlite3.Connection) -> None:
    while True:
        (cursor,) = shop.execute("SELECT cursor FROM feed").fetchone()
        page = call(f"events?after={cursor}")
        with shop:  # so are the payments and the cursor
            for event in page["events"]:
                if game := event.get("gameFinished"):
                    stars = 0 if game["state"] == "GAME_STATE_VOID" else game["seats"][0]["result"]["stars"]
                    settle(shop, game["reference"], lives=1 if stars else 0, coins=stars * COINS_PER_STAR)
                elif game := event.get("gameVoided"):
                    settle(shop, game["reference"], lives=1, coins=0)
                elif "restored" in event:
                    # Games made since the backup are gone. Ordering every open one again brings those back.
                    shop.execute("UPDATE plays SET game_id = NULL WHERE NOT settled")
            shop.execute("UPDATE feed SET cursor = ?", [page["cursor"]])
        if not page["events"]:
            return order_games(shop)


def show(shop: sqlite3.Connection, user: str) -> None:
    for lives, coins in shop.execute("SELECT lives, coins FROM users WHERE name = ?", [user]):
        print(f"{lives} lives, {coins} coins")


def main(arguments: list[str]) -> None:
    shop = sqlite3.connect(os.environ.get("SHOP_DATABASE", "shop.db"))
    shop.executescript(SCHEMA)
    try:
        match arguments:
            case ["start", user, level, ticket]:
                start(shop, user, level, ticket)
            case ["collect"]:
                collect(shop)
            case ["show", user]:
                show(shop, user)
            case _:
                sys.exit(__doc__)
    except (Refused, OSError) as failure:
        sys.exit(f"backend.py: {failure}")


if __name__ == "__main__":
    main(sys.argv[1:])
