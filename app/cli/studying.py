"""Commands that look into corpora, models, lexicons and encoders."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.asking import Count
from app.cli.options import Call, client_command
from app.cli.output import print_json, print_list, print_one, print_table
from nearword_client.schemas.inspecting import SliceQuery, TraceQuery
from nearword_client.schemas.lexicons import Pos
from nearword_client.schemas.usage import CollocatesQuery, Phrasing, RatiosQuery

lexicons = typer.Typer(help="WordNet and lists of synonyms.", no_args_is_help=True)
encoders = typer.Typer(help="Contextual vectors from BERT and RoBERTa.", no_args_is_help=True)


@client_command()
def concordance(call: Call, corpus: str, word: str, limit: int = 20, width: int = 40) -> None:
    """A word's occurrences, as they were written."""
    print_list(
        call.as_json, call.client.concordance(corpus, word, limit, width=width), "left", "word", "right", "document"
    )


@client_command(counting=[CollocatesQuery])
def collocates(call: Call, corpus: str, word: str) -> None:
    """The words that stand near a word."""
    found = call.client.collocates(corpus, word, **call.options["counting"])
    print_list(call.as_json, found.collocates, "word", "count", "ppmi")


@client_command(counting=[RatiosQuery])
def ratios(call: Call, corpus: str, a: str, b: str) -> None:
    """P(k | A) / P(k | B)."""
    print_list(call.as_json, call.client.ratios(corpus, a, b, **call.options["counting"]).ratios, "word", "ratio")


@client_command(scoring=[Phrasing])
def phrases(call: Call, corpus: str, name: Annotated[str, typer.Argument(help="Of the corpus to make.")]) -> None:
    """Derive a corpus with phrases joined, and list the first."""
    made = call.client.find_phrases(corpus, name, **call.options["scoring"])
    print_json(made) if call.as_json else print_list(
        False, call.client.phrases(made.reference, 20), "phrase", "count", "score"
    )


@client_command(slice=[SliceQuery])
def matrix(call: Call, model: str) -> None:
    """A labelled slice of a sparse model."""
    found = call.client.model(model).matrix(**call.options["slice"])
    rows = (
        [word, *(f"{value:.3g}" for value in values)] for word, values in zip(found.words, found.values, strict=True)
    )
    print_json(found) if call.as_json else print_table(["", *found.dimensions], rows)


@client_command()
def explain(
    call: Call, model: str, word: str, other: Annotated[str | None, typer.Argument()] = None, k: Count = 10
) -> None:
    """A word's strongest dimensions in a sparse model, or what it shares with another."""
    handle = call.client.model(model)
    found = handle.dimensions(word, k) if other is None else handle.explain(word, other, k)
    print_list(call.as_json, found.dimensions, "dimension", "value")


@client_command()
def documents(call: Call, model: str, document: str | None = None, text: str | None = None, k: Count = 10) -> None:
    """The documents most like a document or a text."""
    found = call.client.model(model).similar_documents(document, text=text, k=k)
    print_list(call.as_json, found.documents, "document", "score")


@client_command()
def tokens(call: Call, model: str, text: str) -> None:
    """How a model splits a text, and each word into subwords."""
    print_list(call.as_json, call.client.model(model).tokens(text).tokens, "token", "source", "units")


@client_command(step=[TraceQuery])
def trace(call: Call, model: str, word: str, context: list[str]) -> None:
    """One step of negative sampling."""
    found = call.client.model(model).trace(word, context, **call.options["step"])
    rows = [[pair.inputs, *each.model_dump().values()] for pair in found.pairs for each in pair.outputs]
    print_json(found) if call.as_json else print_table(("input", "output", "target", "dot", "sigmoid", "error"), rows)


@lexicons.command("upload")
@client_command()
def upload_lexicon(call: Call, path: Annotated[Path, typer.Argument(exists=True)], name: str) -> None:
    """Upload WordNet's folder, or a list of synonyms."""
    print_one(call.as_json, call.client.upload_lexicon(path, name))


@lexicons.command("list")
@client_command()
def list_lexicons(call: Call) -> None:
    """The newest version of each."""
    print_list(call.as_json, call.client.lexicons(), "reference", "format", "synsets", "words")


@lexicons.command()
@client_command()
def senses(call: Call, lexicon: str, word: str, pos: Pos | None = None) -> None:
    """A word's synsets. --json adds hypernyms and antonyms."""
    found = call.client.senses(lexicon, word, pos)
    print_json(found) if call.as_json else print_list(False, found.synsets, "id", "lemmas", "gloss")


@lexicons.command("similarity")
@client_command()
def path_similarity(call: Call, lexicon: str, a: str, b: str, pos: Pos | None = None) -> None:
    """Path similarity."""
    print_one(call.as_json, call.client.path_similarity(lexicon, a, b, pos))


@lexicons.command()
@client_command()
def retrofit(call: Call, lexicon: str, model: str, name: str, strength: float | None = None) -> None:
    """Derive the model NAME, with each word of MODEL drawn towards its synonyms."""
    print_one(call.as_json, call.client.retrofit(model, lexicon, name, strength=strength).info)


@encoders.command()
@client_command()
def register(call: Call, source: str, name: str) -> None:
    """Store a pretrained model that the server allows."""
    print_one(call.as_json, call.client.register_encoder(source, name))


@encoders.command("list")
@client_command()
def list_encoders(call: Call) -> None:
    """The newest version of each."""
    print_list(call.as_json, call.client.encoders(), "reference", "source", "dim")


@encoders.command("similarity")
@client_command()
def use_similarity(call: Call, encoder: str, word: str, a: str, b: str) -> None:
    """How alike a word is in the texts A and B."""
    print_one(call.as_json, call.client.use_similarity(encoder, word, a, b))


@encoders.command()
@client_command()
def fill_mask(call: Call, encoder: str, text: str, k: Count = 10) -> None:
    """The likeliest words for the text's mask."""
    print_list(call.as_json, call.client.fill_mask(encoder, text, k).words, "word", "score")
