"""Short forms of "./dev bench latency". They check outcomes and count round trips, and leave speed to the benchmark."""
import unittest

from bench_latency import FAULTS
from failover_trials import crash, fence, hang
from latency_trials import FarDatabase, duels, playing, restart, sweep
from real_server import wait_until


class Trial(unittest.TestCase):
    def assert_no_fault(self, figures):
        faults = {name: figures[name] for name in FAULTS if name in figures}
        self.assertEqual(faults, dict.fromkeys(faults, 0))
        self.assertTrue(faults)


class Bursts(Trial):
    def test_all_who_queue_at_once_get_their_duel(self):
        self.assert_no_fault(duels(30, 120))

    def test_all_come_back_after_a_restart(self):
        self.assert_no_fault(restart(30, 200))

    def test_the_sweep_drops_nobody(self):
        self.assert_no_fault(sweep(30, 200))


class RoundTrips(unittest.TestCase):
    def test_a_commit_of_moves_takes_one(self):
        with FarDatabase() as far:
            node = far.start_node()
            far.proxy.set_round_trip(5)

            def counts():
                return node.metric("match3_commits_total"), far.proxy.round_trips()

            with playing(node, 20, 20):
                commits, round_trips = counts()
                wait_until("many commits are made", lambda: counts()[0] > commits + 300)
                commits, round_trips = (after - before for after, before in zip(counts(), (commits, round_trips)))
        # The rest are for the lease and other chores.
        self.assertLess(round_trips / commits, 1.5)


class Failover(Trial):
    def test_from_a_primary_that_hangs(self):
        self.assert_no_fault(hang(1, 20))

    def test_from_a_primary_that_is_fenced(self):
        self.assert_no_fault(fence(1, 20))

    def test_from_a_primary_that_has_crashed_behind_a_proxy(self):
        self.assert_no_fault(crash(1, 20))
