"""Requests that meet on several nodes act as if they had come in turn."""
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.error import HTTPError

from database_test import OnPostgres
from real_server import Server, fetch, wait_until

HOLD_PLAYERS = "SELECT 1 FROM players FOR UPDATE"


def call(path, method, token, body, node):
    return json.loads(fetch(f"{node.url}api/v1/{path}", method, token, json.dumps(body) if body else ""))


def admin(path, method, body, node):
    return node.admin(path, method, body)


class Races(OnPostgres):
    def setUp(self):
        super().setUp()
        self.nodes = [self.enterContext(Server(self.data, "--database", self.url, "--max-stall-ms", "60000",
                                               "--max-unfinished-games", "1", "--drain-seconds", "0")) for _ in range(4)]
        self.first = self.nodes[0]
        self.player = self.first.admin("players", "POST", {"studioId": "ada"})["playerId"]
        self.order = {"requestKey": "k" * 16, "mode": "MODE_SOLO", "level": "classic", "seats": [{"playerId": self.player}]}

    def wait_for_sessions(self, count, condition):
        sql = f"SELECT count(*) FROM pg_stat_activity WHERE {condition}"
        wait_until(condition, lambda: self.postgres.query(sql) == str(count))

    def queue_behind(self, sql, *requests):
        """Each request goes to a node of its own and waits, until the transaction with `sql` commits."""
        answers = []
        with ThreadPoolExecutor(len(requests)) as pool, subprocess.Popen(
                ["psql", "-Xq", "-o", "/dev/null", self.url], stdin=subprocess.PIPE, text=True) as holder:
            print(f"BEGIN; {sql}; SELECT 'held';", file=holder.stdin, flush=True)
            self.wait_for_sessions(1, "state = 'idle in transaction' AND query = 'SELECT ''held'';'")
            for node, request in zip(self.nodes, requests):
                answers.append(pool.submit(request, node))
                self.wait_for_sessions(len(answers), "wait_event_type = 'Lock'")
            print("COMMIT;", file=holder.stdin)
        return answers

    def hold_a_game(self):
        game = self.first.admin("games", "POST", self.order)["gameId"]
        action = self.first.admin("actions", "POST", {"kind": "ACTION_KIND_HOLD", "gameId": game, "by": "Mia"})
        return partial(admin, f"actions/{action['actionId']}/undo", "POST", {"by": "Mia"})

    def test_a_transfer_is_repeated_and_the_old_device_is_too_late(self):
        old = call("guests", "POST", "", None, self.first)["token"]
        new_code = partial(call, "me/transfer-code", "POST", old, None)
        redeem = partial(call, "transfers", "POST", "", {"code": new_code(self.first)["code"], "requestKey": "k" * 32})
        once, again, *late = self.queue_behind(HOLD_PLAYERS, redeem, redeem, new_code, partial(call, "me", "DELETE", old, None))
        self.assertEqual(once.result(), again.result())
        for answer in late:
            self.assertRaisesRegex(HTTPError, "401", answer.result)

    def test_an_order_for_the_last_free_place_is_repeated(self):
        order = partial(admin, "games", "POST", self.order)
        once, again = self.queue_behind(HOLD_PLAYERS, order, order)
        self.assertEqual(once.result()["gameId"], again.result()["gameId"])

    def test_a_game_leaves_a_new_leaderboard_its_settings(self):
        [made] = self.queue_behind("INSERT INTO leaderboards (id, tally, title) VALUES ('named.cup', 1, 'Cup')",
                                   partial(admin, "games", "POST", self.order | {"leaderboard": "named.cup"}))
        self.assertIn("gameId", made.result())
        self.assertEqual(self.postgres.query("SELECT title FROM leaderboards"), "Cup")

    def test_a_game_that_is_released_keeps_nothing_of_a_deleted_player(self):
        release = self.hold_a_game()
        for answer in self.queue_behind("SELECT 1 FROM feed FOR UPDATE", release,
                                        partial(admin, f"players/{self.player}", "DELETE", None)):
            answer.result()
        self.assertEqual(self.postgres.query("SELECT count(*), count(held_studio_id) FROM seats"), "1|0")

    def test_an_action_is_not_undone_on_a_game_that_is_being_deleted(self):
        [undone] = self.queue_behind("DELETE FROM seats; DELETE FROM games", self.hold_a_game())
        self.assertRaisesRegex(HTTPError, "409", undone.result)
