import json
import logging

from store.logs import Formatter
from store.settings import StoreSettings


def test_what_a_library_quotes_is_hidden():
    settings = StoreSettings(data_dir="/srv/my data", database_url="postgresql://me:p%40ss@db/x")
    error = OSError(f"p@ss p%40ss nw_{'a' * 64} '/srv/my data/nearword.db' /usr/lib/x.so http://s3/bucket/key")
    record = logging.LogRecord("library", logging.ERROR, "", 0, "with p@ss", (), (OSError, error, None))
    line = json.loads(Formatter(settings, True).format(record))
    assert line["message"] == "with <secret>"
    assert line["error"] == ["OSError: <secret> <secret> <key> '<data>/nearword.db' <path> http://s3/bucket/key"]
