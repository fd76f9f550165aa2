"""The fastText program, as an independent implementation."""

import os
import shutil
import subprocess

import pytest

needs_fasttext = pytest.mark.skipif(
    not shutil.which("fasttext") and not os.environ.get("CI"), reason="the fasttext program is not installed"
)


def fasttext(*arguments, text=""):
    return subprocess.run(["fasttext", *arguments], input=text, capture_output=True, text=True, check=True).stdout


def fasttext_vectors(model, words):
    """It prints five significant digits."""
    lines = fasttext("print-word-vectors", model, text="\n".join(words)).splitlines()
    return [[float(field) for field in line.split()[1:]] for line in lines]
