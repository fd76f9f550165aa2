"""Turn an upload into a lexicon."""

from nearword.files.unpacking import Unpacker
from nearword.lexicon.reading import read_lexicon
from nearword.limits import Limits
from nearword.notes import Notes
from workers.run import Run


def run(run: Run) -> None:
    request, limits, notes = run.job.request, Limits(), Notes()
    run.reporter("reading")(0)
    files = Unpacker(run.uploads(), request.get("files"), limits, notes, run.scratch)
    run.publish("lexicon", request["name"], read_lexicon(files, run.output, request.get("encoding"), limits, notes))
