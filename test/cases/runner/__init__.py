"""The case file parser and the clients that run-cases uses."""

# The limit for one subprocess or one language server request.
TIMEOUT_SECONDS = 120
