"""Users' words stay text: in the page, in its pictures, and in the commands that it shows."""

import json
import subprocess
import sys
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.servers import environment
from tests.texts import planted

IMAGE = "<img src=x onerror=alert(1)>"
MARKUP = [IMAGE, '<a href="/x">link</a>', "<b>bold</b>", "&lt;", "a<br>b"]
CODE = ["it's", "$(touch made)", '"\\', "%{x}", "a,b #&=+"]


def quoted(*words):
    return " ".join('"' + word.replace('"', '""') + '"' for word in words)


def test_hostile_words_and_file_names_are_text_everywhere(explorer, tmp_path):
    words = MARKUP + CODE
    lines = planted(groups=[list("01234"), list("56789")]).splitlines()
    rows = [
        {"id": f"{IMAGE}{n}", "tokens": [words[int(each)] for each in line.split()]} for n, line in enumerate(lines)
    ]
    page = explorer.open("start")
    explorer.choose_file(f"{IMAGE}.jsonl", "\n".join(map(json.dumps, rows)))
    expect(page.locator(".drop strong")).to_have_text(f"{IMAGE}.jsonl")
    page.get_by_label("Name").fill("hostile")
    explorer.press("Train")
    expect(page.get_by_text("10 words in view")).to_be_visible()
    markup = page.locator("main :is(img, b, br, .plot a)")

    explorer.open("heat", model="hostile", words=quoted(*words))
    assert page.locator(".ytick text").all_text_contents() == [IMAGE[:19] + "…", MARKUP[1][:19] + "…", *words[2:]]
    for word, other in zip(MARKUP, CODE, strict=True):
        explorer.open("axes", model="hostile", words=quoted(word, other), x=quoted(word, other), y=quoted(other, word))
        assert (
            explorer.labels.all_text_contents() == [word, other] and word[:20] in page.locator(".xtitle").text_content()
        )
        dot = page.locator(".plot .point").first.bounding_box()
        page.mouse.move(dot["x"] + 4, dot["y"] + 4)
        expect(page.locator(".hovertext")).to_contain_text(word)
        assert word in ElementTree.fromstring(explorer.download("Download SVG")).itertext() and not markup.count()

    explorer.open("word", model="hostile", word=IMAGE)
    assert (page.title(), sorted(explorer.column(1))) == (f"{IMAGE} · Nearword", sorted(words[1:]))
    assert page.locator("mark").first.text_content() == IMAGE and IMAGE in page.locator("cite").first.text_content()
    page.get_by_role("combobox", name="Word", exact=True).fill("<i")
    expect(page.get_by_role("listbox")).to_contain_text(IMAGE)
    assert not markup.count()

    def run(*command):
        settings = environment() | {"NO_PROXY": "*", "no_proxy": "*"}
        return subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True, check=True).stdout

    answers = [json.loads(run("sh", "-c", line)) for line in explorer.snippet("curl").splitlines()]
    assert sorted(point["word"] for point in answers[1]["points"]) == sorted(words) and answers[2]["total"] > 0
    program = explorer.snippet("Python").splitlines()
    shown = run(sys.executable, "-c", "\n".join([*program, f"print({program[-2]}.model_dump_json())"]))
    assert [point["word"] for point in json.loads(shown)["points"]] == [point["word"] for point in answers[1]["points"]]
    assert list(tmp_path.iterdir()) == []

    explorer.refusals = [404]
    expect(explorer.open("word", model="hostile", word=f"{IMAGE}!").get_by_role("alert")).to_contain_text(IMAGE)
    assert not markup.count()
