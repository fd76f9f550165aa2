from store.jobs import new_job_id
from store.pruning import prune
from store.registry import Draft
from tests.store.test_storage import keep


def test_pruning_spares_what_is_aliased_or_used(store):
    made = [("corpus", {})] * 3 + [("model", {})] * 5 + [("model", {"parent": "a@5"})]
    made += [("model", {"parent": "a@6", "corpus": ["a@1"]}), ("timeline", {"models": ["a@4"]})]
    for kind, info in [*made, ("timeline", {"models": ["a@3"]})]:
        keep(store, key := f"{store.queue.submit(new_job_id(), 'train', {}).id}/1", a=b"")
        store.attempts.succeed(store.attempts.claim(["train"]).attempt, Draft(kind, "a", key, info), {})
    store.registry.set_alias("model", "a", "live", 1)
    store.queue.submit("reader", "other", {"model": "a@2"}, {"model": "model"})
    foreseen = prune(store, 1, dry_run=True)
    assert prune(store, 1) == foreseen
    assert [(each.kind, each.version) for each in foreseen] == [
        ("timeline", 1),
        ("model", 5),
        ("model", 4),
        ("corpus", 2),
    ]
    assert len(store.storage.keys()) == len(store.registry.all()) == 8
    assert prune(store, 1) == []
