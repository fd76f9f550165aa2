"""From decoded text to a stream of word ids."""
