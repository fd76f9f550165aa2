"""Opening the store at the start of a command, with a sentence for whatever prevents it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from pydantic import ValidationError
from sqlalchemy.exc import ArgumentError, DBAPIError

from store.errors import OutageError, StoreError
from store.logs import hide
from store.settings import StoreSettings
from store.store import Store


class StartError(Exception):
    pass


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        faults = (f"NEARWORD_{each['loc'][0]}".upper() + f": {each['msg']}." for each in error.errors())
        raise StartError(" ".join(faults)) from None
    except ArgumentError:
        raise StartError("NEARWORD_DATABASE_URL must be like postgresql://user:password@host/database.") from None
    except (OutageError, DBAPIError) as error:
        what = str(error).removesuffix(" Try again.") if isinstance(error, OutageError) else "Cannot use the database."
        cause = " ".join(hide(str(error.__cause__ or ""), StoreSettings()).partition("\n\n")[0].split())
        raise StartError(f"{what} {cause}") from None
    except StoreError as error:
        raise StartError(str(error)) from None
    except OSError as error:
        raise StartError(f"Cannot use the data folder, or a path that was given: {error.strerror}.") from None


@contextmanager
def opened() -> Iterator[Store]:
    with explained(), closing(Store(StoreSettings())) as store:
        yield store
