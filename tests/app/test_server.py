import json
import re

from tests.servers import detail


def test_the_docs_page_needs_no_other_host(http):
    links = re.findall(r'(?:src|href)="([^"]+)"', http.get("/docs").text)
    assert len(links) >= 2
    assert all(link.startswith("/") and http.get(link).status_code == 200 for link in links)


def test_every_route_has_an_example(http):
    document = http.get("/openapi.json").json()

    def has_example(part):
        text = json.dumps(part)
        names = re.findall(r'#/components/schemas/([^"]+)', text)
        return '"example' in text or any(has_example(document["components"]["schemas"][name]) for name in names)

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            good = [answer for status, answer in route["responses"].items() if status in ("200", "202")]
            needed = [parameter for parameter in route.get("parameters", []) if parameter["required"]]
            for part in [*good, *needed, *filter(None, [route.get("requestBody")])]:
                assert has_example(part), (method, path, part)


def test_an_unknown_route_is_a_problem(http):
    assert "/docs" in detail(http.get("/v1/nothing"), 404)
