"""The supervisor that claims jobs, and the child processes that run them."""
