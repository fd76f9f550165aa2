from playwright.sync_api import expect

from tests.servers import running
from tests.texts import planted


def test_the_page_asks_for_a_key_and_sends_it_everywhere(browse, tmp_path):
    with running(tmp_path, "--processes", "1") as server:
        reader, writer = (
            server.command("keys", "create", "--scope", each).stdout.strip() for each in ("read", "write")
        )
        explorer = browse(server)
        explorer.refusals = [401, 403]
        page = explorer.open("start")

        def enter(key):
            page.get_by_label("API key").fill(key)
            page.keyboard.press("Enter")

        def train():
            explorer.choose_file("guarded.txt", planted())
            explorer.press("Train")

        enter("wrong")
        expect(page.get_by_role("alert")).to_contain_text("refused")
        enter(reader)
        train()
        page.get_by_role("alert").get_by_role("link", name="Enter a key").click()
        enter(writer)
        train()
        expect(page.get_by_text("20 words in view")).to_be_visible()
        assert "$NEARWORD_API_KEY" in explorer.snippet("curl")
        assert writer not in page.url + page.content() + page.evaluate("JSON.stringify(localStorage)")
        explorer.open("model", model="guarded")
        assert explorer.download("Download").startswith(b"20 ")
        explorer.press("Forget my key")
        enter(reader)
        expect(page.locator("h1")).to_have_text("guarded@1")
        assert explorer.open("word", word="oak").locator(".plot .point").count()
        page.goto("about:blank")
