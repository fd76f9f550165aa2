"""`python -m workers [--attached] [--quiet]`. An attached worker stops when its standard input closes."""

import logging
import os
import signal
import sys
import threading

from store.errors import StoreError
from store.settings import StoreSettings
from store.store import Store
from workers.supervisor import supervise

logging.basicConfig(
    level=logging.WARNING if "--quiet" in sys.argv else logging.INFO, format="%(asctime)s %(levelname)s %(message)s"
)
logging.getLogger("alembic").setLevel(logging.WARNING)
stop = threading.Event()


def stop_with_parent() -> None:
    os.read(0, 1)
    stop.set()


for number in (signal.SIGTERM, signal.SIGINT):
    signal.signal(number, lambda *_: stop.set())
if "--attached" in sys.argv:
    threading.Thread(target=stop_with_parent, daemon=True).start()
try:
    supervise(Store(StoreSettings()), stop)
except StoreError as error:
    sys.exit(str(error))
