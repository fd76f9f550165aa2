"""Lexicons: WordNet or a list of synonyms, and models retrofitted to one."""
