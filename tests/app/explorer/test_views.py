import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.preprocessing import normalize

from tests.texts import GROUPS

VIEWS = ["map", "word", "analogy", "sum", "arrows", "axes", "heat", "model"]


@pytest.fixture(scope="module")
def crowd(client):
    rows = np.random.default_rng(0).normal(size=(3000, 8))
    return client.import_model(
        "".join(f"word{n} {' '.join(map(str, row))}\n" for n, row in enumerate(rows)).encode(), "crowd"
    )


@pytest.mark.parametrize("kind", ["dense", "sparse"])
def test_every_view_shows_something_unasked_and_fits_a_phone(browse, server, client, groups, kind):
    model = groups if kind == "dense" else client.train("ppmi", "groups", "explored-ppmi")
    explorer = browse(server, viewport={"width": 360, "height": 740}, color_scheme="dark")
    for view in VIEWS:
        page = explorer.open(view, model=model.info.name, **({"method": "pca"} if view == "map" else {}))
        assert page.locator(".plot, table").count() and not page.get_by_role("alert").count(), view
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
        assert "client.model(" in explorer.snippet("Python")


def test_a_word_is_found_and_followed_by_keyboard(explorer, groups):
    page = explorer.open("word", model="groups", word="red")
    page.get_by_role("combobox", name="Word", exact=True).fill("oa")
    expect(page.get_by_role("option", name="oak")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("oak")
    expect(explorer.settled().get_by_role("combobox", name="Word", exact=True)).to_be_focused()
    found, counts = groups.neighbors("oak", 15).neighbors, {each.word: each.count for each in groups.words()}
    assert explorer.column(1) == [each.word for each in found]
    assert explorer.column(2) == [f"{each.score:.3f}".replace("-", "−") for each in found]
    assert explorer.column(3) == [str(counts[each.word]) for each in found]
    explorer.press("Show more")
    expect(page.locator(".concordance mark")).to_have_text(["oak"] * 40)
    page.locator("table a").first.press("Enter")
    expect(page.locator("h1")).to_have_text(found[0].word)
    page.go_back()
    expect(page.locator("h1")).to_have_text("oak")


def test_two_models_stand_side_by_side(explorer, groups, subwords):
    page = explorer.open("word", model="groups", word="oak", k=4, versus="subwords")
    assert explorer.column(1, table=1) == [each.word for each in subwords.neighbors("oak", 4).neighbors]
    assert page.locator("tr.marked").count() == 2 * len(set(explorer.column(1)) & set(explorer.column(1, table=1))) > 0


def test_errors_lead_somewhere(explorer):
    explorer.refusals = [404]
    page = explorer.open("sum", model="groups", sum="red - bluee + oak")
    page.get_by_role("alert").get_by_role("link", name="blue").click()
    expect(page.locator("h1")).to_have_text("red - blue + oak")
    expect(page.locator("td").first).to_have_text(re.compile("|".join(GROUPS[0])))
    explorer.open("map", model="gone").get_by_role("link", name="See the models").click()
    expect(page.get_by_role("link", name="groups", exact=True)).to_be_visible()
    expect(explorer.open("heat", model="groups", words="oak zzz elm").locator(".warning")).to_contain_text("zzz")


def test_relations_show_the_models_numbers(explorer, groups):
    page = explorer.open("analogy", model="groups", a="red", b="oak", c="blue")
    assert explorer.column(1) == [each.word for each in groups.analogy("red", "oak", "blue").neighbors]
    explorer.open("heat", model="groups", words="oak elm red")
    shown = [float(text.replace("−", "-")) for text in page.locator(".heatmap-label").all_text_contents()]
    assert sorted(shown) == pytest.approx(sorted(groups.similarity_matrix(["oak", "elm", "red"]).flat), abs=0.006)
    explorer.open("arrows", model="groups", pairs="oak red, elm cat")
    arrows = normalize(normalize(groups[["red", "cat"]]) - normalize(groups[["oak", "elm"]]))
    expect(page.locator("figcaption")).to_contain_text(f"mean cosine is {arrows[0] @ arrows[1]:.2f}")
    expect(page.locator(".js-line")).to_have_count(2)
    explorer.open("axes", model="groups", words="ash green six", x="oak red", y="cat one")
    ash, green, six = (label.bounding_box() for label in explorer.labels.all())
    assert ash["x"] < six["x"] < green["x"] and six["y"] < min(ash["y"], green["y"])


def overlapping(explorer):
    boxes = explorer.labels.evaluate_all("labels => labels.map(label => label.getBoundingClientRect().toJSON())")
    assert len(boxes) > 30
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
    ]


def test_a_crowded_map_stays_readable_and_its_zoom_is_in_the_address(explorer, crowd):
    page = explorer.open("map", model="crowd", top=3000, method="pca")
    assert overlapping(explorer) == []
    page.locator(".plot").press("+")
    expect(page.get_by_text("3,000 words in view")).to_have_count(0)
    assert explorer.params["zoom"].endswith("_1.6") and overlapping(explorer) == []
    page.locator(".plot").hover()
    page.mouse.wheel(0, -100)
    page.wait_for_url(lambda url: not url.endswith("_1.6"))
    page.get_by_label("Find on this map").fill("word2999")
    page.keyboard.press("Enter")
    expect(explorer.labels.first).to_have_text("word2999")
    shown = explorer.labels.all_text_contents()[:20]
    explorer.open("map", **explorer.params)
    assert explorer.labels.all_text_contents()[:20] == shown
    box = page.locator(".plot").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("h1")).to_have_text("word2999")


def test_pictures_download_in_the_chosen_theme(explorer):
    explorer.open("map", model="groups", show="list", words="oak red cat")
    assert explorer.download("Download PNG").startswith(b"\x89PNG")
    light = explorer.download("Download SVG")
    assert {"oak", "red", "cat"} <= set(ElementTree.fromstring(light).itertext())
    explorer.press("Dark theme")
    assert b"rgb(24, 27, 36)" not in light and b"rgb(24, 27, 36)" in explorer.download("Download SVG")
    expect(explorer.open("models").locator("html")).to_have_attribute("data-theme", "dark")


def test_a_drag_and_a_pinch_carry_the_words_under_them(browse, server, groups):
    explorer = browse(server, has_touch=True)
    page = explorer.open("map", model="groups", show="list", words="oak red cat", method="pca")

    def middles():
        boxes = [dot.bounding_box() for dot in page.locator(".plot .trace:last-child .point").all()]
        return np.array([[box["x"] + box["width"] / 2, box["y"] + box["height"] / 2] for box in boxes])

    def drawn():
        page.wait_for_url(lambda url: url != address)
        expect(page.locator(".plot > [style*=transform]")).to_have_count(0)
        return middles()

    before, address = middles(), page.url
    page.mouse.move(*before[0])
    page.mouse.down()
    page.mouse.move(*(before[0] + [40, 10]), steps=3)
    page.mouse.up()
    np.testing.assert_allclose(dragged := drawn(), before + np.array([40, 10]), atol=1)
    address, touch, middle = page.url, page.context.new_cdp_session(page), dragged.mean(0).round()
    for kind, reach in (("touchStart", 100), ("touchMove", 75), ("touchMove", 50), ("touchEnd", 0)):
        fingers = [{"x": middle[0] + side * reach, "y": middle[1]} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    np.testing.assert_allclose(pinched := drawn(), (dragged + middle) / 2, atol=1.5)
    page.touchscreen.tap(*pinched[1])
    expect(page.locator("h1")).to_have_text("red")
