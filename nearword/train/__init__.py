"""Trainers: a stream of word ids in, vectors out."""
