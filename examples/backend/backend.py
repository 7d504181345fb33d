#!/usr/bin/env python3
"""A studio's backend in small: it charges a life, starts a game, sells continues, and pays for a win exactly once.

    backend.py start USER LEVEL TICKET   prints the link to play at; the same ticket never charges again
    backend.py collect                   sells continues and settles ended games; run it every second or so
    backend.py show USER

MATCH3_ADMIN_TOKEN is needed. MATCH3_ADMIN_URL, MATCH3_URL and SHOP_DATABASE have defaults.
It may be killed at any point: run the same command again.
"""

import contextlib
import hashlib
import json
import os
import sqlite3
import sys
import urllib.error
import urllib.request
from typing import Any

COINS_PER_STAR = 10
CONTINUE_COINS, CONTINUE_MOVES, CONTINUE_SECONDS = 20, 5, 120
OPEN_GAMES = 3  # for each user; no more than the server's max-unfinished-games

SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, lives INT DEFAULT 5, coins INT DEFAULT 0);
CREATE TABLE IF NOT EXISTS plays (key TEXT PRIMARY KEY, user TEXT, level TEXT, game_id TEXT, settled INT DEFAULT 0);
CREATE TABLE IF NOT EXISTS continues (key TEXT, number INT, sent INT DEFAULT 0, PRIMARY KEY (key, number));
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


def refund_continues(shop: sqlite3.Connection, key: str, used: int) -> None:
    coins = CONTINUE_COINS * shop.execute("DELETE FROM continues WHERE key = ? AND number > ?", [key, used]).rowcount
    shop.execute("UPDATE users SET coins = coins + ? WHERE name = (SELECT user FROM plays WHERE key = ?)", [coins, key])


def settle(shop: sqlite3.Connection, key: str, lives: int, coins: int = 0, continues_used: int = 0) -> None:
    """Only a play's first outcome counts: after a restore, a game that was paid for may come again as void."""
    for (user,) in shop.execute("UPDATE plays SET settled = 1 WHERE key = ? AND NOT settled RETURNING user", [key]):
        shop.execute("UPDATE users SET lives = lives + ?, coins = coins + ? WHERE name = ?", [lives, coins, user])
        refund_continues(shop, key, continues_used)


def charge_for_continue(shop: sqlite3.Connection, key: str, number: int) -> None:
    """A user who cannot pay gets none, and their game ends when they decline or its wait runs out."""
    payer = "SELECT user FROM plays JOIN users ON name = user WHERE key = ? AND NOT settled AND coins >= ?"
    for (user,) in shop.execute(payer, [key, CONTINUE_COINS]).fetchall():
        if shop.execute("INSERT OR IGNORE INTO continues (key, number) VALUES (?, ?)", [key, number]).rowcount:
            shop.execute("UPDATE users SET coins = coins - ? WHERE name = ?", [CONTINUE_COINS, user])


def grant_continues(shop: sqlite3.Connection) -> None:
    """One that comes too late is refused, and refunded when the game's result shows that it was not used."""
    paid = shop.execute("SELECT key, number, game_id FROM continues JOIN plays USING (key) WHERE NOT sent")
    for key, number, game_id in paid.fetchall():
        with shop, contextlib.suppress(Refused):
            shop.execute("UPDATE continues SET sent = 1 WHERE key = ? AND number = ?", [key, number])
            call(f"games/{game_id}/continues", {"number": number, "moves": CONTINUE_MOVES})


def end_abandoned_games(shop: sqlite3.Connection, user: str) -> None:
    """Makes room for one more. The server cancels a game that was never begun, and the feed tells of each outcome."""
    open_games = "SELECT game_id FROM plays WHERE user = ? AND game_id NOT NULL AND NOT settled ORDER BY rowid DESC"
    for (game_id,) in shop.execute(open_games, [user]).fetchall()[OPEN_GAMES - 1 :]:
        with contextlib.suppress(Refused):  # it may be set aside, or lost in a restore
            call(f"games/{game_id}/end", {})


def order_games(shop: sqlite3.Connection) -> None:
    """Gets a game for each play that has been charged for. The key makes a repeat give the same game."""
    waiting = shop.execute("SELECT key, user, level FROM plays WHERE game_id IS NULL AND NOT settled ORDER BY rowid")
    for key, user, level in waiting.fetchall():
        end_abandoned_games(shop, user)
        with shop:
            try:
                seat = {"playerId": call("players", {"studioId": user})["playerId"], "boosters": {"hammer": 1}}
                terms = {"mode": "MODE_CAMPAIGN", "level": level, "seats": [seat], "continueSeconds": CONTINUE_SECONDS}
                game = call("games", {"requestKey": key, "reference": key, **terms})
                shop.execute("UPDATE plays SET game_id = ? WHERE key = ?", [game["gameId"], key])
            except Refused as refusal:
                print(f"{user} gets their life back: {refusal}", file=sys.stderr)
                settle(shop, key, lives=1)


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


def handle(shop: sqlite3.Connection, event: dict[str, Any]) -> None:
    if game := event.get("gameFinished"):
        seat = game["seats"][0]
        stars = 0 if game["state"] == "GAME_STATE_VOID" else seat["result"]["stars"]
        settle(shop, game["reference"], 1 if stars else 0, stars * COINS_PER_STAR, seat["continuesUsed"])
    elif game := event.get("gameVoided"):
        settle(shop, game["reference"], lives=1)
    elif request := event.get("continueRequested"):
        charge_for_continue(shop, request["game"]["reference"], request["number"])
    elif "restored" in event:
        # Each open game is void now, or gone. Ordering them all again brings back those that are gone, unplayed.
        for (key,) in shop.execute("UPDATE plays SET game_id = NULL WHERE NOT settled RETURNING key").fetchall():
            refund_continues(shop, key, used=0)


def collect(shop: sqlite3.Connection) -> None:
    while True:
        (cursor,) = shop.execute("SELECT cursor FROM feed").fetchone()
        page = call(f"events?after={cursor}")
        with shop:  # so are the payments and the cursor
            for event in page["events"]:
                handle(shop, event)
            shop.execute("UPDATE feed SET cursor = ?", [page["cursor"]])
        if not page["events"]:
            grant_continues(shop)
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
