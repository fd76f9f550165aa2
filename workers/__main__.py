"""`python -m workers [--attached]`. An attached worker stops when its standard input closes."""

import os
import signal
import sys
import threading

from store.logs import start_logging
from store.starting import StartError, opened
from workers.supervisor import supervise

stop = threading.Event()


def stop_with_parent() -> None:
    os.read(0, 1)
    stop.set()


for number in (signal.SIGTERM, signal.SIGINT):
    signal.signal(number, lambda *_: stop.set())
if "--attached" in sys.argv:
    threading.Thread(target=stop_with_parent, daemon=True).start()
try:
    with opened() as store:
        start_logging(store.settings)
        store.check()
        supervise(store, stop)
except StartError as error:
    sys.exit(f"nearword: {error}")
