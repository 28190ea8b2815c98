import gzip
import json
from pathlib import Path

from worker.extract.blocks import Source
from worker.features import patterns

TESTS = Path(__file__).parents[1]
RECORD = Path(__file__).with_name("outputs.json.gz")
# BLAS libraries round differently.
TOLERANCE = 1e-3
_PATTERN_FEATURES = {"features": {feature.name for feature in patterns.FEATURES}}
_LEFT_OUT = {"model": True, "summary": _PATTERN_FEATURES, "sentences": {"__all__": _PATTERN_FEATURES}}


def outputs(analyzer):
    """By input: every sample file, two long texts, and one with all features."""
    files = sorted(path for path in (TESTS / "extract/samples").rglob("*.*") if path.name[0] != ".")
    files = [path for path in files if path.suffix != ".json"]
    files += [TESTS / "parse/treebank.conllu", TESTS / "parse/prose.txt", TESTS / "golden/sentences.txt"]
    return {
        path.name: analyzer.analyze(
            Source(path.read_bytes(), filename=path.name),
            target_level="A2",
            features=path.name == "prose.txt",
        ).model_dump(mode="json", exclude=_LEFT_OUT)
        for path in files
    }


def recorded():
    return json.loads(gzip.decompress(RECORD.read_bytes()))


def differences(old, new, place=""):
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [found for key in old for found in differences(old[key], new[key], f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return differences(dict(enumerate(old)), dict(enumerate(new)), place)
    if (
        isinstance(old, float)
        and isinstance(new, float)
        and abs(old - new) <= TOLERANCE * max(1, abs(old) / 10)
    ):
        return []
    return [] if old == new else [f"{place}: {old!r:.150} -> {new!r:.150}"]
