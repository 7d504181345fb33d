"""Nodes and their database on several machines, which are network namespaces of this process. That takes root."""
import ctypes
import os
import signal
import socket
import subprocess
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from delaying_proxy import DelayingProxy, moved
from real_pgbouncer import PgBouncer
from real_postgres import Postgres
from real_server import BIN, Server, data_folder, wait_until

CLONE_NEWNET = 0x40000000
OWN_NETWORK = "/proc/thread-self/ns/net"
DATABASE_HOST = "10.77.0.1"
libc = ctypes.CDLL(None)


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def refusal(*flags):
    """What a server says that must not start."""
    listen = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"]
    ended = subprocess.run([BIN / "match3-server", *listen, *flags], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2, ended
    return ended.stderr


class Machine:
    """Its network ends with the last process in it, and reaches nothing but the other machines."""

    def __init__(self, test):
        with self.coming_back():
            if libc.unshare(CLONE_NEWNET) != 0:
                test.skipTest("network namespaces need root")
            self.network = test.enterContext(open(OWN_NETWORK))
            # The second is as on a machine with Docker, and leads nowhere.
            ip("link set lo up", "link add decoy up type veth peer name decoy2", "link set decoy2 up")
            ip("address add 172.17.0.1/16 dev decoy")

    @staticmethod
    @contextmanager
    def coming_back():
        with open(OWN_NETWORK) as before:
            try:
                yield
            finally:
                libc.setns(before.fileno(), CLONE_NEWNET)

    @contextmanager
    def inside(self):
        """Sockets and programs that are made meanwhile are this machine's."""
        with self.coming_back():
            assert libc.setns(self.network.fileno(), CLONE_NEWNET) == 0
            yield


class Trial(unittest.TestCase):
    """The test runs on the database's machine, which is also the switch."""

    def setUp(self):
        self.home = Machine(self)
        self.enterContext(self.home.inside())
        ip(
            "link add switch up type bridge",
            f"address add {DATABASE_HOST}/24 dev switch",
            "route add default dev switch",
        )
        self.postgres = self.enterContext(Postgres("-h", f"{DATABASE_HOST},127.0.0.1", host=DATABASE_HOST))
        self.data = self.enterContext(data_folder())

    def add_machine(self, number):
        machine = Machine(self)
        its_network = f"/proc/{os.getpid()}/fd/{machine.network.fileno()}"
        ip(f"link add to{number} up master switch type veth peer name wire netns {its_network}")
        with machine.inside():
            ip(f"address add 10.77.0.{number}/24 dev wire", "link set wire up")
        return machine

    def start_node(self, url):
        node = Server(self.data, "--database", url, "--max-connections", "100")
        node.variables.clear()
        node.start()
        self.addCleanup(node.stop, signal.SIGKILL)
        return node


class Addresses(Trial):
    def test_nodes_that_reach_the_database_through_loopback_still_reach_each_other(self):
        nodes = {self.home: self.start_node(moved(self.postgres.url, self.postgres.port))}
        for number, between in (2, PgBouncer(self.postgres, "session")), (3, DelayingProxy(self.postgres.url)):
            machine = self.add_machine(number)
            with machine.inside():
                nodes[machine] = self.start_node(self.enterContext(between).url)
        hosts = self.postgres.query("SELECT split_part(address, ':', 1) FROM epochs ORDER BY 1")
        self.assertEqual(hosts.split(), ["10.77.0.1", "10.77.0.2", "10.77.0.3"])
        for machine, node in nodes.items():
            with machine.inside():
                wait_until("it hears all", lambda: self.heard_by(node) == 3)

    def test_nodes_keep_to_loopback_if_their_database_does(self):
        with Postgres() as postgres:
            nodes = [self.start_node(postgres.url) for _ in range(2)]
            wait_until("they hear each other", lambda: self.heard_by(nodes[0]) == 2)
            self.assertEqual(postgres.query("SELECT DISTINCT split_part(address, ':', 1) FROM epochs"), "127.0.0.1")
            # A tunnel may lead to another machine, whatever its far end listens on.
            self.start_node(self.enterContext(DelayingProxy(postgres.url)).url)
            wait_until("they hear each other", lambda: self.heard_by(nodes[0]) == 3)
            self.assertIn(DATABASE_HOST, postgres.query("SELECT address FROM epochs"))

    @staticmethod
    def heard_by(node):
        return sum(each["reachable"] for each in node.admin("nodes")["nodes"])


class Tls(Trial):
    def test_a_database_on_another_host_is_verified_unless_the_url_says_otherwise(self):
        url = self.postgres.url

        def refused(url):
            return refusal("--data", self.data, "--database", url)

        def is_encrypted(url):
            node = self.start_node(url)
            seen = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = "
            encrypted = self.postgres.query(seen + "'match3'")
            node.stop()
            wait_until("its connections are gone", lambda: not self.postgres.query(seen + "'match3'"))
            return {"t": True, "f": False}[encrypted]

        self.assertRegex(refused(url), "(?s)does not support SSL.*sslmode")
        self.assertFalse(is_encrypted(f"{url}?sslmode=disable"))

        certificate = self.postgres.serve_tls(f"IP:{DATABASE_HOST}")
        self.assertIn("certificate verify failed", refused(url))
        self.assertTrue(is_encrypted(f"{url}?sslmode=require"))
        self.assertTrue(is_encrypted(f"{url}?sslrootcert={certificate}"))
        with patch.dict(os.environ, PGSSLROOTCERT=certificate):
            self.assertTrue(is_encrypted(url))

        self.postgres.set("ssl", "off")
        certificate = self.postgres.serve_tls("DNS:another.example")
        self.assertIn("does not match host name", refused(f"{url}?sslrootcert={certificate}"))


class NetworkFolder(unittest.TestCase):
    def setUp(self):
        """A real sshfs, whose server is at the other end of a pair of sockets."""
        if not os.access("/dev/fuse", os.W_OK):
            self.skipTest("this user may not mount with FUSE")
        far, self.mount = (self.enterContext(tempfile.TemporaryDirectory()) for _ in range(2))
        commands = ["/usr/lib/openssh/sftp-server"], ["sshfs", "-f", "-o", "passive", f":{far}", self.mount]
        for command, end in zip(commands, socket.socketpair()):
            with end:
                self.addCleanup(self.enterContext(subprocess.Popen(command, stdin=end, stdout=end)).terminate)
        wait_until("it is mounted", lambda: os.path.ismount(self.mount))

    def test_only_the_embedded_database_is_refused_there(self):
        link = Path(self.enterContext(tempfile.TemporaryDirectory()), "link")
        link.symlink_to(self.mount)
        for data in self.mount, f"{self.mount}/not/yet", link:
            for task in [], ["--check-config"], ["--restore", "/dev/null"]:
                self.assertIn("on a network file system (fuse.sshfs)", refusal("--data", data, *task))
        self.assertEqual(os.listdir(self.mount), [])
        with Postgres() as postgres, Server(self.mount, "--database", postgres.url) as node:
            self.assertTrue(node.admin("status")["ready"])
