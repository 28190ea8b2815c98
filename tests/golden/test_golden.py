import shutil

from shared import model_files
from shared.model_files import MODEL_FILES, MODELS, model_version
from shared.patterns import PATTERNS
from tests.golden.outputs import differences, outputs, recorded
from worker.patterns import RULES


def test_no_result_changes_under_the_same_version(analyzer, monkeypatch):
    """If the change is meant: raise ANALYSIS_REVISION, then run `python -m tests.golden`."""
    golden = recorded()
    # A new pattern changes the version by itself.
    for code in PATTERNS.keys() - set(golden["patterns"]):
        monkeypatch.delitem(PATTERNS, code)
        monkeypatch.delitem(RULES, code)
    assert differences(golden["outputs"], outputs(analyzer))[:20] == []
    assert golden["version"] == model_version.__wrapped__()


def test_the_version_follows_the_code_and_each_model_but_no_stray_file(tmp_path, monkeypatch):
    version = model_version.__wrapped__
    shipped = version()
    folder = shutil.copytree(MODELS, tmp_path / "models")
    monkeypatch.setattr(model_files, "MODELS", folder)
    (folder / ".DS_Store").write_text("stray")
    seen = [version()]
    assert seen == [shipped]
    for name in MODEL_FILES:
        (folder / name).write_text("changed")
        seen.append(version())
    monkeypatch.setattr(PATTERNS["passive"], "level", "C1")
    seen.append(version())
    monkeypatch.setattr(model_files, "ANALYSIS_REVISION", 0)
    assert len({*seen, version()}) == len(MODEL_FILES) + 3


def test_every_shipped_model_is_part_of_the_version():
    shipped = {path.name for path in MODELS.iterdir() if path.suffix != ".md"}
    assert shipped == set(MODEL_FILES)
