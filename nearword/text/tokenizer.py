"""A tokeniser's settings, and how it spells a token. `split.py` finds the tokens."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

# Hints to a typesetter: soft hyphen, direction marks, word joiners and variation selectors.
INVISIBLE = "\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
# Other shapes of ordinary letters: long s, Catalan l-dot, ligatures, Arabic forms, full and half widths.
# NFKC as a whole would go too far: it turns x² into x2.
_SHAPES = "\u017f\u013f\u0140\ufb00-\ufdf9\ufe70-\ufefc\uff01-\uffdc"
_SPECIAL = re.compile(f"[{INVISIBLE}{_SHAPES}\u2019]")  # one class, which is searched for far faster than three
_HIDDEN = re.compile(f"[{INVISIBLE}]")


def _plain(match: re.Match[str]) -> str:
    if _HIDDEN.match(match[0]):
        return ""
    return "'" if match[0] == "\u2019" else unicodedata.normalize("NFKC", match[0]).replace(" ", "")


def _composed(text: str) -> str:
    """NFC, a line at a time: most lines then pass Unicode's quick check, which a whole vocabulary never does."""
    return "\n".join([unicodedata.normalize("NFC", line) for line in text.split("\n")])


@dataclass(frozen=True)
class Tokenizer:
    kind: Literal["words", "whitespace", "characters"] = "words"
    lowercase: bool = True

    def normalize(self, text: str) -> str:
        """The stored spelling of a token, or of many tokens on a line each."""
        if self.kind != "whitespace":
            text = _composed(_SPECIAL.sub(_plain, text))
        if self.lowercase:  # Python would lower Turkish dotted I to an i and a second dot
            text = text.replace("\u0130", "i").lower()
        return text if self.kind == "whitespace" else _composed(text)
