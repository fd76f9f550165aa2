from collections import Counter
from itertools import pairwise

import networkx
import pytest

from nearword.errors import InputError
from tests.texts import purity, train

FORMS = [
    "a b 3\nb c 1\n",
    "# a comment\r\na\tb\t3\r\n\r\nb\tc\r\n",
    "Source,Target,Weight\na,b,3.0\nb,c,1\nb,a,3\n",
    "a b {'weight': 3}\nb c {}\n",
]


@pytest.mark.parametrize("form", FORMS)
def test_steps_follow_the_weights(read, form):
    walks = read(form, format="edges", walks=1000).windows
    assert Counter(walk[0] for walk in walks) == dict.fromkeys("abc", 1000)
    steps = Counter(step for walk in walks for step in pairwise(walk))
    assert set(steps) == {("a", "b"), ("b", "a"), ("b", "c"), ("c", "b")}
    assert steps["b", "a"] / steps["b", "c"] == pytest.approx(3, rel=0.04)


def test_p_and_q_weigh_the_way_back_and_the_way_out(read):
    walks = read("t v\nv near\nt near\nv far\n", format="edges", walks=1000, walk_length=100, p=4, q=0.5).windows
    after = Counter(
        c for walk in walks for a, b, c in zip(walk, walk[1:], walk[2:], strict=False) if (a, b) == ("t", "v")
    )
    assert [after[node] / after["near"] for node in ("t", "far")] == pytest.approx([1 / 4, 2], rel=0.06)


def test_a_directed_walk_stops_at_a_dead_end(read):
    assert sorted(read("a b\nb c", format="edges", directed=True, walks=1).windows) == [
        ["a", "b", "c"],
        ["b", "c"],
        ["c"],
    ]


@pytest.mark.parametrize("line", ["a", "a b -1", "a b heavy", "a b 1 2"])
def test_a_bad_line_is_named(read, line):
    with pytest.raises(InputError, match="Line 2"):
        read(f"x y\n{line}\n", format="edges")


def test_neighbours_recover_the_karate_clubs_two_sides(read):
    club = networkx.karate_club_graph()  # Zachary 1977
    walks = read("\n".join(networkx.generate_edgelist(club, data=False)), format="edges").windows
    chosen, vectors = train("skipgram", "\n".join(map(" ".join, walks)))
    sides = [[str(node) for node, side in club.nodes("club") if side == name] for name in ("Mr. Hi", "Officer")]
    assert purity(chosen.text.words, vectors.words, sides) >= 0.9
