"""Train a model for each period of a corpus, and publish them together with their timeline."""

from typing import Any

from sqlalchemy import Connection

from nearword.change.building import Builder, resolve_once
from nearword.change.periods import Period, cut_periods
from nearword.corpus.selection import check_selection, field_of_documents, select_documents
from nearword.corpus.stored import Corpus
from nearword.notes import Notes
from store import registry
from store.registry import Draft
from workers.corpora import copy_phrases, lineage, open_corpora, spell_stop_words
from workers.run import Run


def _periods(request: dict[str, Any], corpora: list[Corpus], notes: Notes) -> list[Period]:
    conditions, field = request["params"].get("filter"), request.get("by")
    if field:
        census, values = select_documents(corpora, conditions), field_of_documents(corpora, conditions, field)
        return cut_periods(census, field, values, request.get("cuts"), request.get("periods", 2), notes)
    check_selection([corpus.info for corpus in corpora], conditions)
    names = [request["corpus"]] if isinstance(request["corpus"], str) else request["corpus"]
    return [Period(name, select_documents([corpus], conditions)) for name, corpus in zip(names, corpora, strict=True)]


def run(run: Run) -> None:
    request, notes, drafts = run.job.request, Notes(), list[Draft]()
    name, algorithm, given = request["name"], request["algorithm"], dict(request["params"])
    run.reporter("preparing")(0)
    periods = _periods(request, corpora := open_corpora(run), notes)
    about = lineage(run, corpora) | {"tokenizer": corpora[0].info["tokenizer"]}
    given.pop("filter", None)
    spell_stop_words(given, corpora[0])
    work = (1 + request["repeats"]) * sum(int(period.census.counts.sum()) for period in periods)
    with run.workspace(given.pop("threads", None)) as workspace:
        params = run.job.resolved or resolve_once(algorithm, periods, given, workspace)
        run.store.attempts.record(run.attempt, resolved=params)
        report = run.reporter("training")
        builder = Builder(
            algorithm, params, request["repeats"], run.output, workspace, lambda done: report(done / work)
        )
        for number, period in reversed(list(enumerate(periods))):
            (folder := run.scratch / f"period{number}").mkdir()
            copy_phrases(corpora[0], folder)
            info = builder.add(number, period, folder, about)
            drafts.insert(0, Draft("model", name, run.keep(folder), info))
    shown = [
        {"label": each.info["period"]} | {key: each.info[key] for key in ("documents", "tokens", "vocabulary")}
        for each in drafts
    ]
    info = about | {"algorithm": algorithm, "params": params, "repeats": request["repeats"], "periods": shown}
    builder.seal(info := info | {"left_out": notes.by_reason})
    key, now = run.keep(run.output), run.store.database.now

    def record(connection: Connection) -> dict[str, Any]:
        models = [registry.publish(connection, draft, run.job.id, now).reference for draft in drafts]
        return registry.publish(
            connection, Draft("timeline", name, key, info | {"models": models}), run.job.id, now
        ).as_result()

    run.conclude(record)
