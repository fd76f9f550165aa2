import re

from tests.servers import detail


def test_the_page_and_its_files_come_under_a_strict_policy(http):
    page = http.get("/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy
    for name in [*re.findall(r'"(explorer/[^"]+)"', page.text), "explorer/plotly.min.js"]:
        file = http.get(f"/{name}")
        assert (file.status_code, file.headers["content-security-policy"]) == (200, policy)
        assert http.get(f"/{name}", headers={"If-None-Match": file.headers["etag"]}).status_code == 304


def test_no_other_file_is_served(http):
    for name in ("%2e%2e/routes.py", "%2e%2e%2froutes.py", "core", "none.js", "%00", "x" * 5000):
        detail(http.get(f"/explorer/{name}"), 404)
