"""The HTTP API and the command line: validate, call, answer."""
