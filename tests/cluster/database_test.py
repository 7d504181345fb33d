"""Getting onto PostgreSQL, and back from a backup of it."""
import json
import signal
import socket
import subprocess
import unittest
from pathlib import Path

from real_postgres import PASSWORD, Postgres, free_port
from real_server import BIN, Server, data_folder, fetch, wait_until


def run(program, *arguments):
    return subprocess.run([BIN / program, *arguments], capture_output=True, text=True, timeout=120)


class OnPostgres(unittest.TestCase):
    def setUp(self):
        self.postgres = self.enterContext(Postgres("-c", "fsync=off"))
        self.url = self.postgres.url
        self.data = self.enterContext(data_folder())

    def node(self):
        return Server(self.data, "--database", self.url, "--log-level", "error")

    def assert_refused(self, cause, *command):
        ended = run(*command)
        self.assertEqual((ended.returncode, ended.stderr.count("\n")), (2, 1), ended.stderr)
        self.assertIn(cause, ended.stderr)
        self.assertNotIn("sesame", ended.stdout + ended.stderr)

    def play(self, server, mode):
        played = run("match3", "bot", "--url", server.url, "--mode", mode, "--players", "2", "--resign-after", "2")
        self.assertEqual(played.returncode, 0, played.stderr)

    def leave_games_unfinished(self, server):
        played = run("match3", "load", "--url", server.url, "--players", "3", "--rate", "20", "--seconds", "0.5")
        self.assertEqual(played.returncode, 0, played.stderr)

    def audit(self):
        ended = run("match3", "audit", "--database", self.url, "--json")
        self.assertEqual(ended.returncode, 0, ended.stdout + ended.stderr)
        return json.loads(ended.stdout)


class Mistakes(OnPostgres):
    def test_a_wrong_address_is_one_line_with_no_password(self):
        self.postgres.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'")
        for url, cause in [(self.url.replace(PASSWORD, "shut-sesame"), "password authentication failed"),
                           (self.url.replace(str(self.postgres.port), str(free_port())), "Connection refused"),
                           (self.url + "x", 'database "postgresx" does not exist'),
                           (self.url[:-len("postgres")] + "latin", "must be UTF8"),
                           (self.url.replace(PASSWORD, "open@sesame"), "percent-encoded"),
                           (self.url.replace(PASSWORD, "open/sesame"), "percent-encoded"),
                           (self.url.replace("postgres://", "postgress://"), "a URL like postgres://")]:
            with self.subTest(cause):
                self.assert_refused(cause, "match3-server", "--data", self.data, "--database", url)
                self.assert_refused(cause, "match3", "audit", "--database", url)
        self.assert_refused("needs --database before it", "match3-server", self.url)
        self.assert_refused(":PASSWORD@", "match3-server", "--database-file", self.url)
        self.assert_refused("password=PASSWORD", "match3", "audit", "--database", f"host=x password={PASSWORD}")
        for command in "audit", "migrate":
            self.assertRegex(run("match3", command, self.url).stderr, "not expected: postgres://[a-z3]+:PASSWORD@127")
        self.assert_refused("PostgreSQL's own tools", "match3-server", "--database", self.url, "--backup", "-")
        checked = run("match3-server", "--database", self.url, "--check-config")
        self.assertEqual(checked.returncode, 0)
        self.assertRegex(checked.stdout, r"database +\(secret\)")

    def test_each_node_refuses_a_level_that_breaks_a_mode(self):
        levels = self.enterContext(data_folder())
        with self.node() as first, Server(self.data, "--database", self.url, "--levels", levels) as other:
            Path(levels, "modern.toml").write_text("moves = 20")
            first.admin("levels/reload", "POST")
            wait_until("the other node has refused", lambda: other.metric("match3_levels_ok") == 0)
            self.assertIn("modern.toml:1: duel-level cannot be", other.admin("status")["levelsProblem"])
            self.play(other, "duel")

    def test_a_link_without_the_key_is_closed(self):
        with self.node() as node:
            wait_until("it lists itself", lambda: node.metric("match3_nodes") == 1)
            host, port = node.admin("nodes")["nodes"][0]["address"].split(":")
            self.assertEqual(host, "127.0.0.1")
            greeting = b"match3 link 1\n" + bytes(32)
            for said in b"GET / HTTP/1.1\r\n" * 4, greeting + b"\x10\0\0\0" + bytes(16), greeting + b"\xff" * 4, b"":
                with socket.create_connection((host, int(port)), timeout=60) as stranger:
                    stranger.sendall(said)
                    # A greeting, and at most the frame that proves the node.
                    self.assertLessEqual(len(stranger.makefile("rb").read()), len(greeting) + 20)
            wait_until("they are counted", lambda: node.metric("match3_limits_hit_total") == 4)
            self.play(node, "solo")


class Migrate(OnPostgres):
    def test_all_is_copied_and_play_goes_on(self):
        migrate = ["match3", "migrate", "--data", self.data, "--database", self.url]
        self.assert_refused("No such file", *migrate)

        def seen(server):
            return [server.admin(path) for path in ("keys", "events", "leaderboards")] + [
                fetch(server.url + "api/v1/me", token=guest["token"])]

        with Server(self.data) as embedded:
            guest = json.loads(fetch(embedded.url + "api/v1/guests", "POST"))
            for mode in "campaign", "daily", "duel":
                self.play(embedded, mode)
            self.leave_games_unfinished(embedded)
            before = seen(embedded)
            self.assert_refused("a server is using it", *migrate)
            # Its last moves are only in the log.
            embedded.stop(signal.SIGKILL)
        copied = run(*migrate, "--json")
        self.assertEqual(copied.returncode, 0, copied.stderr)
        rows = json.loads(copied.stdout)
        self.assertEqual([rows[table] for table in ("games", "replays", "keys", "ratings")], [8, 5, 2, 2])
        self.assertGreater(rows["log"], 0)
        self.assert_refused("not empty", *migrate)

        with self.node() as node:
            self.assertEqual(seen(node), before)
            wait_until("the old log is folded", lambda: self.postgres.query("SELECT count(*) FROM log") == "0")
            self.assertEqual(self.postgres.query("SELECT count(*) FROM games WHERE ended_ms IS NULL AND fault IS NULL"), "3")
            self.play(node, "duel")
        self.assertEqual(self.audit()["games"], 6)


class Restore(OnPostgres):
    def test_unfinished_games_become_void_and_the_feed_says_so(self):
        after_restore = ["match3-server", "--database", self.url, "--after-restore"]
        self.assert_refused("it is empty", *after_restore)
        with self.node() as node:
            self.play(node, "daily")
            self.leave_games_unfinished(node)
            dump = subprocess.check_output(["pg_dump", "--clean", self.url])
            self.play(node, "daily")
            cursor = node.admin("events")["cursor"]
            self.assert_refused("a node is using it", *after_restore)
        subprocess.run(["psql", "-Xq", self.url], input=dump, check=True, stdout=subprocess.DEVNULL)
        wait_until("the lease in the backup is over", lambda: run(*after_restore).returncode == 0)
        with self.node() as node:
            events = node.admin(f"events?after={cursor}")["events"]
            self.assertIn("restored", events[0])
            self.assertEqual([event["gameVoided"]["voidReason"] for event in events[1:]], ["VOID_REASON_RESTORED"] * 3)
        self.assertEqual(self.audit()["games"], 2)
