"""How much one submission may hold."""

MAX_TEXT_CHARACTERS = 1_000_000
MAX_FILE_BYTES = 25 * 2**20
MAX_ARCHIVE_BYTES = 500 * 2**20

# Sentences and skipped passages together. A million characters of beginners' prose make about 35,000.
MAX_PASSAGES = 100_000
MAX_LINES = 200_000
# Over 10,000 words. Anything longer is skipped, since one sentence cannot be cut into batches.
MAX_SENTENCE_CHARACTERS = 100_000

MAX_PDF_PAGES = 2_000
# A page of text takes about 10 kB.
MAX_PDF_DRAWING_BYTES = 64 * 2**20
# One XML part of a DOCX, an ODT or a course, unpacked.
MAX_PART_BYTES = 50 * 2**20
# Elements and attributes together.
MAX_MARKUP_NODES = 2_000_000
MAX_MARKUP_DEPTH = 200

MAX_UNPACKED_BYTES = 2 * 2**30
MAX_ARCHIVE_MEMBERS = 50_000
MAX_COURSE_ITEMS = 5_000

MAX_PROFILE_WORDS = 20_000
MAX_WORD_CHARACTERS = 100
MAX_WORD_LIST_BYTES = 5 * 2**20
MAX_WORD_LIST_LINES = 20_000
