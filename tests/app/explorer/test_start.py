import re

from playwright.sync_api import expect

from tests.servers import running
from tests.texts import GROUPS, planted, zipf


def test_from_an_empty_server_to_a_map(browse, tmp_path):
    with running(tmp_path, "--processes", "1") as server:
        explorer = browse(server)
        assert "nearword datasets fetch" in explorer.open("leaderboard").locator("main").text_content()
        assert "nearword timelines train" in explorer.open("path").locator("main").text_content()
        page, onlooker = explorer.open(), browse(server).open()
        expect(page.get_by_role("heading", name="Make your first model")).to_be_visible()
        explorer.choose_file("Mes forêts.txt", planted())
        explorer.press("Train")
        expect(page.get_by_text("20 words in view")).to_be_visible()
        assert (explorer.params["model"], explorer.params["method"]) == ("Mes-forets@1", "tsne")
        expect(explorer.settled().locator(".plot .trace:not(:last-child) .point")).to_have_count(20)
        assert set() < set(explorer.labels.all_text_contents()) <= {word for group in GROUPS for word in group}
        expect(onlooker.get_by_text("20 words in view")).to_be_visible()  # as under `serve --demo`
        onlooker.goto("about:blank")
        explorer.open("start")
        explorer.choose_file("Mes forêts.txt", "other text")
        expect(page.get_by_label("Name")).to_have_value("Mes-forets-2")
        page.goto("about:blank")


def test_a_training_shows_its_progress_and_can_be_cancelled(explorer, client):
    client.upload(zipf(200_000).encode(), "endless")
    page = explorer.open("start", corpus="endless")
    page.get_by_text("More settings").click()
    page.get_by_label("Epochs").fill("10000")
    explorer.press("Train")
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Time left\d.*Words a second\d.*Loss\d"))
    expect(page.locator(".plot .js-line")).to_be_attached()
    explorer.press("Cancel")
    expect(page.get_by_text("The job was cancelled")).to_be_visible()
    assert client.job(explorer.params["id"]).state == "cancelled"


def test_a_refused_file_says_why_and_keeps_the_form(explorer):
    page = explorer.open("start")
    explorer.choose_file("blank.txt", "\n")
    page.get_by_text("GloVe", exact=True).click()
    explorer.press("Train")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("no (words|tokens|text)"))
    expect(page.get_by_role("radio", name="GloVe")).to_be_checked()


def test_vectors_are_imported_aliased_and_exported(explorer, client, tmp_path):
    page = explorer.open("start")
    explorer.choose_file("dropped.vec", "2 2\noak 1 0\nelm 0 1\n")
    page.get_by_role("radio", name="Import").check()
    explorer.press("Import")
    expect(explorer.labels).to_have_text(["oak", "elm"])
    explorer.open("model", model="dropped")
    page.get_by_label("Point an alias").fill("live")
    explorer.press("Set alias")
    expect(page.locator("h1 .badge")).to_have_text("live")
    assert explorer.download("Download") == client.model("dropped@live").export(tmp_path / "a.bin").read_bytes()
