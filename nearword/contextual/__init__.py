"""Contextual vectors from BERT- and RoBERTa-family encoders. Needs the extra `contextual`."""
