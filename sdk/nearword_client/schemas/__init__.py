"""Requests and answers of the HTTP API. The server validates with these same classes."""
