"""A real PostgreSQL and a real S3 server, on loopback and in a temporary folder."""

import json
import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.servers import until

# Debian keeps PostgreSQL's server programs off the PATH.
_PATH = os.pathsep.join([os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])
PROGRAMS = {name: shutil.which(name, path=_PATH) for name in ("initdb", "postgres", "weed")}
_UNPRIVILEGED = {"user": "nobody"} if os.geteuid() == 0 else {}  # PostgreSQL refuses to run as root


def free_ports(count):
    """Below those that the system gives to clients, so that they stay free while their server restarts."""
    ports = set()
    while len(ports) < count:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port := random.SystemRandom().randrange(10_000, 30_000))):
                ports.add(port)
    return list(ports)


class Service:
    stop_signal = signal.SIGKILL

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, **quiet, **self.options)
        until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{self.command[0]} did not start"

    def stop(self):
        if self.process.poll() is None:
            family = psutil.Process(self.process.pid).children()
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            psutil.wait_procs(family, 30)


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # at once, as in a crash: the next start replays the log

    def __init__(self, folder):
        self.folder, self.options, self.password = folder, _UNPRIVILEGED, secrets.token_hex(12)
        (folder / "password").write_text(self.password)
        if _UNPRIVILEGED:
            shutil.chown(folder, **_UNPRIVILEGED)
        making = [PROGRAMS["initdb"], "--no-sync", "--username=nearword", "--pwfile=password", "--auth=scram-sha-256"]
        making += ["--encoding=UTF8", "--no-locale", "data"]
        subprocess.run(making, cwd=folder, check=True, stdout=subprocess.DEVNULL, **_UNPRIVILEGED)
        [self.port] = free_ports(1)
        self.command = [PROGRAMS["postgres"], "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def url(self, database):
        return f"postgresql://nearword:{self.password}@127.0.0.1:{self.port}/{database}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            return connection.execute(statement)

    def answers(self):
        try:
            return self.run("SELECT 1")
        except psycopg.OperationalError:
            return False


class Seaweed(Service):
    def __init__(self, folder):
        self.folder, self.options, secret = folder, {}, secrets.token_hex(12)
        user = {"name": "nearword", "credentials": [{"accessKey": "nearword", "secretKey": secret}]}
        (folder / "s3.json").write_text(json.dumps({"identities": [user | {"actions": ["Admin"]}]}))
        flags = [f"{part}.port{grpc}" for part in ("master", "volume", "filer", "s3") for grpc in ("", ".grpc")]
        ports = dict(zip(flags, free_ports(len(flags)), strict=True))
        self.command = [PROGRAMS["weed"], "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3"]
        self.command += ["-s3.config=s3.json", "-s3.port.iceberg=0", "-master.telemetry=false", "-master.peers=none"]
        self.command += ["-master.volumeSizeLimitMB=1000", "-volume.max=100", "-volume.minFreeSpace=100MiB"]
        self.command += ["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
        self.command += [f"-{flag}={port}" for flag, port in ports.items()]
        self.filer, endpoint = (f"http://127.0.0.1:{ports[flag]}" for flag in ("filer.port", "s3.port"))
        self.environment = {"AWS_ENDPOINT": endpoint, "AWS_REGION": "us-east-1"}
        self.environment |= {"AWS_ACCESS_KEY_ID": "nearword", "AWS_SECRET_ACCESS_KEY": secret}

    def answers(self):
        try:
            httpx.post(f"{self.filer}/buckets/nearword/", trust_env=False)  # makes the bucket
            return httpx.get(f"{self.environment['AWS_ENDPOINT']}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False


class Backends:
    def __init__(self, postgres, s3):
        self.postgres, self.s3 = postgres, s3

    def fresh(self):
        """The settings for an empty schema and an empty part of the bucket."""
        self.postgres.run(f"CREATE SCHEMA {(name := f'n{secrets.token_hex(6)}')}")
        database = f"{self.postgres.url('postgres')}?options=-csearch_path%3D{name}"
        return {"database_url": database, "storage_url": f"s3://nearword/{name}"}


@contextmanager
def backends():
    """Meanwhile this process's environment has the S3 server's address and credentials."""
    assert all(PROGRAMS.values()), f"These must be installed: {PROGRAMS}"
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]  # SeaweedFS would take them for its own
    with ExitStack() as stack:
        services = []
        for kind in (Postgres, Seaweed):
            services.append(service := kind(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nearword-")))))
            stack.callback(service.stop)
            service.start()
        os.environ |= services[1].environment
        yield Backends(*services)
