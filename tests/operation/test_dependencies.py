import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def test_all_that_a_user_installs_has_a_lower_and_an_upper_bound():
    extras = [PROJECT["optional-dependencies"][name] for name in ("stanza", "train", "teacher")]
    wanted = [Requirement(line) for lines in (PROJECT["dependencies"], *extras) for line in lines]
    unbounded = [
        requirement.name
        for requirement in wanted
        if requirement.name != "lesbar" and {bound.operator for bound in requirement.specifier} != {">=", "<"}
    ]
    assert unbounded == []
