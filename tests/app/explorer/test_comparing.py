"""The leaderboard and timelines."""

from playwright.sync_api import expect

from tests.texts import GROUPS, planted, rated_pairs


def test_models_are_scored_and_ranked_with_intervals(explorer, client, subwords):
    client.upload_dataset(rated_pairs().encode(), "explored")
    client.evaluate(client.train("random-projection", "groups", "explored-poorly", dim=2), "explored")
    page = explorer.open("leaderboard", dataset="explored", model="subwords")
    explorer.press("Score")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Measure").select_option("pearson")
    expect(page.locator(".xtitle")).to_contain_text("pearson")
    best, worse = client.leaderboard("explored", measure="pearson").items
    assert explorer.column(1) == ["subwords@1best", f"explored-poorly@1{worse.behind.value:.3f} behind"]
    assert explorer.column(2)[0] == "{value:.3f} ({low:.3f} to {high:.3f})".format(**best.score.model_dump())
    expect(page.locator(".plot .xerror")).to_have_count(2)
    page.get_by_role("link", name="explored-poorly@1").click()
    expect(page.get_by_role("link", name="explored@1")).to_be_visible()


def test_the_word_that_moved_leads_to_its_path(explorer, client):
    swapped = [[{"oak": "red", "red": "oak"}.get(word, word) for word in group] for group in GROUPS]
    periods = {1900: GROUPS, 2000: swapped}
    rows = [f"{era},{line}\n" for era, groups in periods.items() for line in planted(groups=groups).splitlines()]
    corpus = client.upload(("era,text\n" + "".join(rows)).encode(), "explored-eras")
    timeline = client.train_timeline(corpus, "explored-eras", by="era", params={"dim": 10}, repeats=2)
    page = explorer.open("changes", timeline="explored-eras")
    assert set(explorer.column(1)[:2]) == {"oak", "red"}
    page.locator("td:first-child").get_by_role("link", name="oak").click()
    expect(page.locator(".js-line")).to_have_count(1)
    assert explorer.labels.all_text_contents()[:2] == explorer.column(1) == [each.label for each in timeline.periods]
    assert [page.locator(".words").nth(n).locator("a").first.text_content() in GROUPS[n] for n in (0, 1)] == [True] * 2
