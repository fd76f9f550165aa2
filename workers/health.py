"""`python -m workers.health` succeeds if a worker on this host has a recent heartbeat."""

import socket
import sys

from store.starting import opened

with opened() as store:
    sys.exit(not any(each["alive"] and each["host"] == socket.gethostname() for each in store.workers.all()))
