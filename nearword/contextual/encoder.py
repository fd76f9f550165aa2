"""A pretrained encoder: a word's vector in a text, and the likeliest words for a mask."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
import transformers

from nearword.errors import InputError
from nearword.folder import MANIFEST, seal

_FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert")
_SAFELY = {"use_safetensors": True, "trust_remote_code": False}
_MASK = re.compile(r"\[MASK\]|<mask>")
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def copy_encoder(source: str, folder: Path) -> dict[str, Any]:
    """Store a copy of a model from the hub or from a folder, so that its version never changes."""
    try:
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        if config.model_type not in _FAMILIES:
            raise InputError(f"The model is a {config.model_type}, and must be one of {', '.join(_FAMILIES)}.")
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        model, loading = transformers.AutoModelForMaskedLM.from_pretrained(source, output_loading_info=True, **_SAFELY)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"Cannot load the model, which needs safetensors weights and no code of its own: {cause}"
        ) from None
    missing = loading["missing_keys"]
    if any(key.startswith(model.base_model_prefix) for key in missing):
        raise InputError("The model's files lack some of its weights.")
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    positions = config.max_position_embeddings - 2 * (config.model_type not in ("bert", "distilbert"))
    info = {"source": Path(source).name if Path(source).is_dir() else source, "family": config.model_type}
    info |= {
        "dim": config.hidden_size,
        "layers": config.num_hidden_layers,
        "window": positions,
        "fills_masks": not missing,
    }
    seal(folder, info)
    return info


class Encoder:
    def __init__(self, folder: Path, info: dict[str, Any]) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self._model = transformers.AutoModelForMaskedLM.from_pretrained(folder, **_SAFELY).eval()
        self._info = info

    def _window(self, text: str, start: int, stop: int) -> tuple[Any, list[int], dict[str, Any]]:
        """As much of the text around a span as the model takes: its ids, the span's places, and what was read."""
        tokenizer, room = self._tokenizer, self._info["window"] - 2
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, truncation=False)
        ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
        inside = [n for n, (first, last) in enumerate(offsets) if first < stop and last > start]
        if not 0 < len(inside) <= room:
            raise InputError(f"The word makes {len(inside)} tokens, and must make from 1 to {room}.")
        first = max(min(inside[0] - (room - len(inside)) // 2, len(ids) - room), 0)
        kept = slice(first, first + room)
        read = {"tokens": tokenizer.convert_ids_to_tokens([ids[n] for n in inside])}
        read["window"] = [0, len(text)] if len(ids) <= room else [offsets[kept][0][0], offsets[kept][-1][1]]
        batch = torch.tensor([[tokenizer.cls_token_id, *ids[kept], tokenizer.sep_token_id]])
        return batch, [n - first + 1 for n in inside], read

    def vector(self, text: str, word: str, occurrence: int, layer: int) -> dict[str, Any]:
        """The mean of the hidden states of the word's tokens."""
        escaped = re.escape(word)
        spaced = r"[^\W\u2e80-\u9fff\u0e00-\u0e7f]"  # a letter of a script in which spaces end words
        whole = re.compile(rf"(?:(?<!{spaced})|(?!{spaced})){escaped}(?:(?!{spaced})|(?<!{spaced}))", re.IGNORECASE)
        if len(found := list(whole.finditer(text))) < occurrence:
            raise InputError(
                f"{word!r} occurs {len(found)} times in the text, and occurrence {occurrence} was asked for."
            )
        if not -self._info["layers"] - 1 <= layer <= self._info["layers"]:
            raise InputError(f"layer is from 0, the embeddings, to {self._info['layers']}, or counts back from -1.")
        ids, places, read = self._window(text, *found[occurrence - 1].span())
        with torch.inference_mode():
            states = self._model.base_model(input_ids=ids, output_hidden_states=True).hidden_states
        return read | {"vector": states[layer][0, places].mean(0).tolist()}

    def fill_mask(self, text: str, k: int) -> dict[str, Any]:
        if not self._info["fills_masks"]:
            raise InputError("The model was published without the weights that predict masked words.")
        if len(masks := list(_MASK.finditer(text))) != 1:
            raise InputError(f"The text must hold one [MASK], and it holds {len(masks)}.")
        mask, (start, stop) = self._tokenizer.mask_token, masks[0].span()
        ids, places, read = self._window(text[:start] + mask + text[stop:], start, start + len(mask))
        with torch.inference_mode():
            chances = self._model(input_ids=ids).logits[0, places[-1]].softmax(0)
        scores, best = (each.tolist() for each in chances.topk(min(k, len(chances))))
        words = [
            {"word": self._tokenizer.decode([n]).strip(), "score": score} for n, score in zip(best, scores, strict=True)
        ]
        first, last = read["window"]
        return {"words": words, "window": [first, last + stop - start - len(mask)]}


@lru_cache(2)
def _open(folder: Path) -> Encoder:
    return Encoder(folder, json.loads((folder / MANIFEST).read_bytes())["info"])


def ask(folder: Path, method: str, *arguments: object) -> Any:
    return getattr(_open(folder), method)(*arguments)
