"""The three classic English datasets, which the command line downloads and the server never does."""

import hashlib

import httpx

from app.cli.output import fail

SOURCE = (
    "https://raw.githubusercontent.com/piskvorky/gensim/37f90ec121eb7cd401448a947e80953e0c53ccdc/gensim/test/test_data"
)
SHA256 = {
    "questions-words.txt": "8c29b3332afc46f3fb8be04cb5297bf96f39aa7131272dff57869b4485b22a36",
    "simlex999.txt": "d5e0501971478a511430ee880bd0121e94ac701ba86d90544d83e6d2ba3db05d",
    "wordsim353.tsv": "f92a022fc2537793a15bc3a8c162ebcd74990e033a228bb6388cb71e4c0b1e1d",
}


def download(source: str, file: str) -> bytes:
    try:
        content = (
            httpx.get(f"{source.rstrip('/')}/{file}", follow_redirects=True, timeout=60).raise_for_status().content
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        fail(f"Cannot download {file}: {str(error).partition(chr(10))[0]}. Give a mirror with --source.", 6)
    if hashlib.sha256(content).hexdigest() != SHA256[file]:
        fail(f"{file} does not have the expected SHA-256, so nothing was uploaded.")
    return content
