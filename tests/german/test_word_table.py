import numpy as np

from shared.model_files import MODELS
from worker.german.word_table import UNKNOWN, VOCABULARY_FILE, word_table


def test_every_key_finds_its_row_and_no_other_string_finds_one():
    with np.load(MODELS / VOCABULARY_FILE) as stored:
        keys = stored["keys"].tobytes().decode().split("\n")
    table = word_table()
    assert list(map(table.row, keys)) == list(range(len(keys)))
    assert {table.row(key + ending) for key in keys[::50] for ending in ("\n", "Q", "\ud800")} == {UNKNOWN}
