"""Turn an upload into a dataset."""

from nearword.evaluate.columns import Choices
from nearword.evaluate.dataset import make_dataset
from nearword.evaluate.settings import is_about_words
from nearword.evaluate.sheets import read_sheets
from nearword.files.unpacking import Unpacker
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.tables.detection import Hints
from workers.run import Run


def run(run: Run) -> None:
    request, limits, notes = run.job.request, Limits(), Notes()
    run.reporter("reading")(0)
    files = Unpacker(run.uploads(), request.get("files"), limits, notes, run.scratch)
    sheets = read_sheets(
        files, Hints(encoding=request.get("encoding"), delimiter=request.get("delimiter")), limits, notes
    )
    dataset = make_dataset(
        sheets, Choices(**{name: request[name] for name in Choices._fields if name in request}), notes
    )
    if not is_about_words(dataset.task):
        from nearword.evaluate.texts import baseline  # scikit-learn is slow to import

        run.reporter("scoring the baseline")(0)
        with run.workspace() as workspace:
            dataset.info["baseline"] = baseline(dataset, workspace)
    dataset.save(run.output)
    run.publish("dataset", request["name"], dataset.info)
