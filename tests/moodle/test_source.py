"""What can be checked of the Moodle plugin without a Moodle."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import get_args

import pytest

from shared import limits, media
from shared.result import Level
from tests.support.processes import require

ROOT = Path(__file__).parents[2]
PLUGIN = ROOT / "integrations/moodle/local_lesbar"


@pytest.fixture
def php():
    return require(shutil.which("php"), "PHP")


@pytest.fixture
def value_of(php):
    def evaluate(file, expression):
        program = f"require $argv[1]; echo json_encode({expression});"
        return json.loads(subprocess.check_output([php, "-r", program, PLUGIN / file]))

    return evaluate


def test_every_php_file_parses(php):
    files = list(PLUGIN.rglob("*.php"))
    checks = [subprocess.run([php, "-n", "-l", file], capture_output=True, text=True) for file in files]
    assert files
    assert [check.stdout for check in checks if check.returncode] == []


def test_the_plugin_sends_the_files_that_lesbar_reads_and_knows_its_levels(value_of):
    def constant(name):
        return value_of(f"classes/{name.split('::')[0]}.php", f"local_lesbar\\{name}")

    assert {f".{suffix}" for suffix in constant("packer::DOCUMENTS")} == media.DOCUMENT_SUFFIXES.keys()
    unreadable = media.UNREADABLE_SUFFIXES | media.ARCHIVE_SUFFIXES.keys()
    assert {f".{suffix}" for suffix in constant("packer::UNREADABLE")} == unreadable
    assert constant("packer::MAX_FILE_BYTES") == limits.MAX_FILE_BYTES
    assert constant("levels::ORDER") == list(get_args(Level))


def test_each_string_that_the_code_names_is_there_in_both_languages(value_of):
    def placeholders(language):
        strings = value_of(f"lang/{language}/local_lesbar.php", "$string")
        return {name: sorted(re.findall(r"\{\$a[^}]*\}", text)) for name, text in strings.items()}

    code = "".join(file.read_text(encoding="utf-8") for file in PLUGIN.rglob("*.php"))
    named = set(re.findall(r"_string\('(\w+)', 'local_lesbar'", code))
    named |= {f"outage_{cause}" for cause in re.findall(r"new outage\('(\w+)'", code)}
    assert placeholders("de") == placeholders("en")
    assert {"readability", "outage_busy"} <= named <= placeholders("en").keys()


def test_the_zip_unpacks_into_the_folder_that_moodle_expects(tmp_path):
    make = require(shutil.which("make"), "make")
    subprocess.run(
        [make, "moodle-plugin", f"DIST={tmp_path}", f"PYTHON={sys.executable}"], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(tmp_path / "local_lesbar.zip") as archive:
        packed = {entry.filename for entry in archive.infolist() if not entry.is_dir()}
    assert packed == {f"lesbar/{file.relative_to(PLUGIN)}" for file in PLUGIN.rglob("*") if file.is_file()}
