"""Register a pretrained encoder."""

from contextlib import closing

from nearword.contextual.process import EncoderProcess
from workers.run import Run


def run(run: Run) -> None:
    run.reporter("copying")(0)
    with closing(EncoderProcess()) as process:
        info = process.submit("copy_encoder", run.job.request["source"], run.output).result()
    run.publish("encoder", run.job.request["name"], info)
