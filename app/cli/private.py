"""A server that lasts for one command, on a socket in a private folder."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from nearword_client import Client


@contextmanager
def private_server() -> Iterator[Client]:
    with tempfile.TemporaryDirectory(prefix="nearword-", ignore_cleanup_errors=True) as folder:
        os.environ |= {"NEARWORD_DATA_DIR": folder, "NEARWORD_DATABASE_URL": "", "NEARWORD_STORAGE_URL": ""}
        os.environ["NEARWORD_LOG_LEVEL"] = "warning"
        command = [sys.executable, "-P", "-m", "workers", "--attached"]
        with subprocess.Popen(command, stdin=subprocess.PIPE):  # it starts while the API is imported
            import uvicorn

            from app.server import create_app

            socket = str(Path(folder, "api"))
            server = uvicorn.Server(uvicorn.Config(create_app(), uds=socket, log_level="error", ws="none"))
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            try:
                with Client("http://localhost", transport=httpx.HTTPTransport(uds=socket), trust_env=False) as client:
                    yield client
            finally:
                server.should_exit = True
