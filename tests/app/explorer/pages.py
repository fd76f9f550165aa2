"""The explorer in a browser, as its tests drive it."""

from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import expect

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Explorer:
    def __init__(self, context, url):
        self.page, self.url, self.faults = context.new_page(), url, []
        self.refusals = []  # the statuses that the test provokes, which Chromium logs as errors
        self.page.set_default_timeout(120_000)
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("dialog", lambda dialog: (self.faults.append("a script ran"), dialog.dismiss()))
        self.page.on("request", self._on_request)

    def _on_console(self, message):
        if message.type == "error" and not any(f"status of {status}" in message.text for status in self.refusals):
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self.url}/", "data:")):
            self.faults.append(f"asked for {request.url}")

    def open(self, view="", **params):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/#/{view}?{urlencode(params)}")
        return self.settled()

    def settled(self):
        expect(self.page.locator("main .view")).to_be_visible()
        expect(self.page.locator("[aria-busy], .waiting, .plot:not(:has(svg))")).to_have_count(0)
        return self.page

    @property
    def params(self):
        return dict(parse_qsl(self.page.evaluate("location.hash").partition("?")[2]))

    @property
    def labels(self):
        return self.page.locator(".plot .textpoint text")

    def column(self, number, table=0):
        return self.page.locator("table").nth(table).locator(f"td:nth-child({number})").all_text_contents()

    def choose_file(self, name, text):
        self.page.get_by_label("Files", exact=True).set_input_files(
            {"name": name, "mimeType": "", "buffer": text.encode()}
        )

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def snippet(self, language):
        return self.page.locator(f"pre[aria-label={language}]").text_content()
