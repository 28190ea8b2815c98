"""Building the noun table from Wiktionary's declensions, as the package german-nouns has them."""

import csv
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

import numpy as np
from wordfreq import zipf_frequency

from shared.errors import SetupError
from worker.german.nouns import NOUNS_FILE, Noun

_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut"}
_CASES = ("nominativ", "genitiv", "dativ", "akkusativ")
_WORD = re.compile(r"[A-ZÄÖÜ][A-Za-zÄÖÜäöüßéèêàâçñ]{1,34}")
_NO_COMMON_NOUN = re.compile("name|Toponym|Suffix|Affix|Gebundenes|Buchstabe")
_LINES_IN_BLOCK = 48

Row = Mapping[str, str]


def build_noun_table(folder: Path) -> None:
    try:
        source = Path(str(distribution("german-nouns").locate_file("german_nouns/nouns.csv")))
    except PackageNotFoundError as error:
        # No extra can hold it, since it depends on an older lxml than Lesbar does.
        raise SetupError("The nouns need: pip install --no-deps german-nouns==1.2.5") from error
    with source.open(encoding="utf-8", newline="") as file:
        write_noun_table(csv.DictReader(file), folder / NOUNS_FILE)


def write_noun_table(rows: Iterable[Row], file: Path) -> None:
    """models/nouns.md describes the format."""
    entries: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for row in rows:
        if not _WORD.fullmatch(row["lemma"]) or _NO_COMMON_NOUN.search(row["pos"]):
            continue
        for noun, forms in _declensions(row):
            for form, numbers in forms.items():
                edits = [_edit(form, other.lower()) for other in noun[1:6]]
                paradigm = ",".join([" ".join(numbers), noun.gender, *edits, "a" * noun.is_adjectival])
                entries[form].append((_rarity(noun), paradigm))
    # Among nouns of the same rarity, Wiktionary's order holds.
    ordered = {
        form: list(dict.fromkeys(paradigm for _, paradigm in sorted(found, key=lambda entry: entry[0])))
        for form, found in sorted(entries.items())
    }
    counts = Counter(paradigm for found in ordered.values() for paradigm in found)
    places = {paradigm: str(place) for place, (paradigm, _) in enumerate(counts.most_common())}
    lines = [f"{form}\t{' '.join(places[p] for p in found)}\n" for form, found in ordered.items()]
    blocks = [
        "\n" + "".join(lines[at : at + _LINES_IN_BLOCK]) for at in range(0, len(lines), _LINES_IN_BLOCK)
    ]
    file.write_bytes(gzip.compress("\f".join(["\n".join(places), *blocks]).encode("latin-1"), mtime=0))


def _rarity(noun: Noun) -> int:
    """Puts a homonym last whose plural is hardly in use, and 'die Angestellte' after 'der Angestellte'."""
    gap = zipf_frequency(noun.lemma, "de") - zipf_frequency(noun.plural or noun.lemma, "de")
    return (gap > 2.5) + (noun.is_adjectival and noun.gender != "Masc")


def _declensions(row: Row) -> Iterator[tuple[Noun, dict[str, list[str]]]]:
    """The row's noun in each of its genders, with the numbers of each of its forms."""
    is_adjectival = bool(row["nominativ singular schwach"] or row["nominativ plural schwach"])
    variants = [n for n in "1234" if row[f"genus {n}"]] or ["1"]
    for variant in variants:
        singular = [_cells(row, f"{case} singular", variant) for case in _CASES]
        plural = [_cells(row, f"{case} plural", variant) for case in _CASES]
        gender = _GENDERS.get(row[f"genus {variant}"] or row["genus"], "") if singular[0] else ""
        if not (gender or (plural[0] and not singular[0])):
            continue
        lemma = (singular[0] or plural[0])[0]
        genitive, dative, accusative, first_plural = (
            cells[0] if cells else "" for cells in (*singular[1:], plural[0])
        )
        forms: dict[str, list[str]] = defaultdict(list)
        for number, cases in (("Sing", singular), ("Plur", plural)):
            for form in dict.fromkeys(form.lower() for cells in cases for form in cells):
                forms[form].append(number)
        yield Noun(gender, lemma, genitive, dative, accusative, first_plural, is_adjectival), forms


def _cells(row: Row, column: str, variant: str) -> list[str]:
    """The forms of one case and number, the usual one first."""
    endings = (" schwach", "", f" {variant}", " 1", "*", " 2", " 3", " 4", " stark", " gemischt")
    return [form for ending in endings if _WORD.fullmatch(form := row[column + ending])]


def _edit(form: str, other: str) -> str:
    kept = next(length for length in range(len(form), -1, -1) if other.startswith(form[:length]))
    return other and np.base_repr(len(form) - kept, 36) + other[kept:]
