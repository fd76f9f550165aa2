"""A lexicon folder, in memory. A list of synonyms has synsets without a part of speech or any relations."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import orjson

from nearword.errors import UnknownWordError
from nearword.folder import verify

FILE = "lexicon.json"
# WordNet's rules of detachment (`man 7 morphy`): an ending, and what takes its place.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
    "": "",
}
_ROOT = -1  # above the many tops of the verbs' hierarchy


class Synset(NamedTuple):
    id: str
    pos: str
    lemmas: list[str]
    gloss: str
    hypernyms: list[int]
    antonyms: list[list[str]]  # one of its lemmas, and that lemma's opposite


def lemma_key(word: str) -> str:
    return "_".join(word.lower().split())


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.info, data = verify(folder)["info"], (folder / FILE).read_bytes()
        content, self.bytes = orjson.loads(data), 8 * len(data)
        self.synsets = list(map(Synset._make, content["synsets"]))
        self._senses: dict[str, list[int]] = content["senses"]
        self._forms: dict[str, list[str]] = content["forms"]
        self._by_id = {synset.id: n for n, synset in enumerate(self.synsets) if synset.pos}

    def _bases(self, key: str, part: str) -> Iterator[str]:
        yield key
        if f"{key}.{part}" in self._forms:
            yield from self._forms[f"{key}.{part}"]
            return
        for ending, base in (rule.split(":") for rule in _ENDINGS[part].split()):
            if key.endswith(ending):
                yield key.removesuffix(ending) + base

    def bases(self, word: str, pos: str | None = None) -> list[tuple[str, str]]:
        """The forms and parts of speech under which an inflected word is listed."""
        pairs = ((base, part) for part in ([pos] if pos else _ENDINGS) for base in self._bases(lemma_key(word), part))
        return [(base, part) for base, part in dict.fromkeys(pairs) if f"{base}.{part}" in self._senses]

    def senses(self, word: str, pos: str | None = None) -> list[int]:
        """The synsets of a word, most usual first, or the one that an id such as `panda.n.01` names."""
        if word in self._by_id:
            return [self._by_id[word]]
        if not (found := [n for base, part in self.bases(word, pos) for n in self._senses[f"{base}.{part}"]]):
            raise UnknownWordError(word)
        return list(dict.fromkeys(found))

    def related(self, word: str, pos: str | None) -> tuple[list[str], list[str]]:
        """Its synonyms and its antonyms."""
        synsets, own = [self.synsets[n] for n in self.senses(word, pos)], {base for base, _ in self.bases(word, pos)}
        synonyms = [lemma for synset in synsets for lemma in synset.lemmas if lemma_key(lemma) not in own]
        antonyms = [
            other for synset in synsets for lemma, other in synset.antonyms if not own or lemma_key(lemma) in own
        ]
        return list(dict.fromkeys(synonyms)), list(dict.fromkeys(antonyms))

    def chain(self, number: int) -> list[int]:
        """Its hypernym, that one's, and so on. Where there are several, the first."""
        chain = [number]
        while (above := self.synsets[chain[-1]].hypernyms) and above[0] not in chain:
            chain.append(above[0])
        return chain[1:]

    def _distances(self, number: int) -> dict[int, int]:
        distances, level = {number: 0}, [number]
        for each in level:
            for above in self.synsets[each].hypernyms:
                if above not in distances:
                    distances[above] = distances[each] + 1
                    level.append(above)
        return distances | {_ROOT: max(distances.values()) + 1} if self.synsets[number].pos == "v" else distances

    def path_similarity(self, a: list[int], b: list[int]) -> tuple[float, int, int] | None:
        """1 / (1 + the steps between two synsets through a shared hypernym), for the closest pair of these."""
        above, best = [(second, self._distances(second)) for second in b], None
        for first in a:
            own = self._distances(first)
            for second, other in above:
                steps = min((own[each] + other[each] for each in own.keys() & other.keys()), default=None)
                if steps is not None and (best is None or 1 / (1 + steps) > best[0]):
                    best = 1 / (1 + steps), first, second
        return best
