"""Real nodes fail under a crowd of simulated players. MATCH3_CLUSTER_PLAYERS sets how many play solo."""
import json
import os
import signal
import subprocess
import threading
import time
import unittest
from collections import Counter

from real_cluster import TURN_SECONDS, Cluster, Crowd, answers
from real_postgres import PASSWORD
from real_server import BIN, wait_until

PLAYERS = int(os.environ.get("MATCH3_CLUSTER_PLAYERS", 300))


class FeedReader(threading.Thread):
    """Follows the feed through one node after another, while all of them write to it."""

    def __init__(self, nodes):
        super().__init__(daemon=True)
        self.nodes = nodes
        self.cursor = ""
        self.finished = Counter()
        self.over = threading.Event()

    def read(self, node):
        page = node.admin(f"events?after={self.cursor}")
        self.cursor = page["cursor"]
        self.finished.update(event["gameFinished"]["gameId"] for event in page["events"] if "gameFinished" in event)
        return page["events"]

    def run(self):
        while not self.over.wait(0.05):
            for node in self.nodes:
                try:
                    self.read(node)
                except OSError:
                    continue


class Trial(unittest.TestCase):
    def setUp(self):
        self.cluster = self.enterContext(Cluster(PLAYERS))
        self.nodes = self.cluster.nodes
        self.query = self.cluster.postgres.query
        self.feed = FeedReader(self.nodes)
        self.feed.start()
        self.addCleanup(self.feed.over.set)

    def assert_nothing_lost(self, crowd):
        log = self.cluster.log.read_text()
        for report in crowd.reports:
            self.assertEqual(
                [report.get(key) for key in ("status", "lost_moves", "doubled_moves")], [0, 0, 0], f"{report}\n{log}"
            )
        self.assertGreater(crowd.solo["reconnects"], 0)
        self.assertNotIn(PASSWORD, log)
        self.assertNotIn("Sanitizer", log)

        self.feed.over.set()
        self.feed.join()
        while self.feed.read(self.nodes[0]):
            continue
        finished = self.query("SELECT encode(id, 'hex') FROM games WHERE end_reason IS NOT NULL").split()
        self.assertEqual(self.feed.finished, Counter(finished))
        endings = Counter(
            (game["mode"], game["endReason"])
            for game in (self.nodes[0].admin(f"games/{id}") for id in finished)
            if len(game["seats"]) > 1
        )
        self.assertEqual(
            set(endings), {("MODE_RACE", "END_REASON_OUT_OF_TIME"), ("MODE_DUEL", "END_REASON_OUT_OF_MOVES")}
        )
        self.assertEqual(self.query("SELECT count(*) FROM games WHERE fault IS NOT NULL"), "0")

        audit = subprocess.run(
            [BIN / "match3", "audit", "--database", self.cluster.postgres.url, "--json"], capture_output=True, text=True
        )
        self.assertEqual(audit.returncode, 0, audit.stdout + audit.stderr)
        self.assertGreaterEqual(json.loads(audit.stdout)["games"], len(finished))


class RollingRestart(Trial):
    def test_every_game_goes_on(self):
        with Crowd(self.cluster) as crowd:
            for node in self.nodes:
                self.assertEqual(self.cluster.restart(node), 0)
                self.assertEqual(self.query("SELECT count(*) FROM epochs"), "3")
        self.assert_nothing_lost(crowd)
        self.assertNotIn("lease has ended", self.cluster.log.read_text())


class KilledNode(Trial):
    def test_its_games_are_loaded_elsewhere_even_with_nobody_at_them(self):
        victim = next(node for node in self.nodes if node.metric("match3_leads"))
        with Crowd(self.cluster) as crowd:
            game = self.cluster.leave_a_clock_running(victim)
            owner = self.cluster.owner_of(game)
            victim.stop(signal.SIGKILL)
            wait_until("the game has a new owner", lambda: self.cluster.owner_of(game) not in ("", owner))
            wait_until(
                "all play on the other two", lambda: self.cluster.total("match3_seated_players", victim) >= PLAYERS
            )
            victim.start()
            wait_until(
                "its time runs out", lambda: victim.admin(f"games/{game}")["endReason"] == "END_REASON_OUT_OF_TIME"
            )
        self.assert_nothing_lost(crowd)


class FrozenNode(Trial):
    def test_it_blocks_nobody_and_writes_nothing(self):
        victim = self.nodes[1]
        with Crowd(self.cluster) as crowd:
            address = next(node["address"] for node in victim.admin("nodes")["nodes"] if node["answering"])
            epoch_now = f"SELECT number FROM epochs WHERE address = '{address}'"
            self.cluster.freeze_in_a_commit(1)
            epoch = self.query(epoch_now)
            wait_until("its lease is gone", lambda: self.query(epoch_now) == "")
            wait_until(
                "all play on the other two", lambda: self.cluster.total("match3_seated_players", victim) >= PLAYERS
            )
            victim.process.send_signal(signal.SIGCONT)
            self.cluster.wait_until_whole()
            self.assertGreater(int(self.query(epoch_now)), int(epoch))
        self.assertEqual(self.query(f"SELECT count(*) FROM log WHERE position >> 40 = {epoch}"), "0")
        self.assertEqual(self.query(f"SELECT count(*) FROM games WHERE epoch = {epoch}"), "0")
        self.assert_nothing_lost(crowd)


class DatabaseRestart(Trial):
    def test_play_pauses_and_nobody_loses_on_time(self):
        with Crowd(self.cluster) as crowd:
            for how, seconds in (signal.SIGINT, 0), (signal.SIGQUIT, TURN_SECONDS + 1):
                self.cluster.postgres.stop(how)
                wait_until("no node is ready", lambda: not any(answers(node.url + "readyz") for node in self.nodes))
                time.sleep(seconds)
                self.cluster.postgres.start()
                self.cluster.wait_until_whole()
                crowd.wait_until_all_play()
        self.assert_nothing_lost(crowd)


class AddedMigration(Trial):
    def test_an_older_node_still_restarts_beside_the_newer(self):
        with Crowd(self.cluster) as crowd:
            self.nodes[0].program = os.environ["TESTED_NEXT"]
            self.assertEqual(self.cluster.restart(self.nodes[0]), 0)
            self.assertEqual(self.query("SELECT release FROM migrations ORDER BY number DESC LIMIT 1"), "99.0.0")
            self.assertEqual(self.cluster.restart(self.nodes[1]), 0)
        self.assert_nothing_lost(crowd)

        self.query("UPDATE migrations SET excludes_older = 1")
        wait_until("the older ones stop playing", lambda: self.cluster.total("match3_ready") == 1)
        self.assertEqual(self.nodes[2].admin("status")["databaseProblem"], "it needs match3 99.0.0 or later")
