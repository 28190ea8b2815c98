"""How much one submission may hold."""

MAX_TEXT_CHARACTERS = 1_000_000
MAX_FILE_BYTES = 25 * 2**20
MAX_ARCHIVE_BYTES = 500 * 2**20
