import importlib
import pkgutil
import re
from re import _compiler, _parser

import pytest

NOT_IMPORTED = ("__main__", "stanza_parser")


def repeats_a_plain_group_possessively(node):
    if isinstance(node, tuple) and node and node[0] is _parser.POSSESSIVE_REPEAT:
        repeated = node[1][2]
        if not _compiler._simple(repeated) and [kind for kind, _ in repeated] != [_parser.ATOMIC_GROUP]:
            return True
    is_branch = isinstance(node, _parser.SubPattern | list | tuple)
    return is_branch and any(map(repeats_a_plain_group_possessively, node))


@pytest.mark.parametrize(("pattern", "is_unsafe"), [("a(b|(?:ab?c)*+)", True), ("(?>ab?c)*+[ab]++", False)])
def test_the_search_tells_plain_groups_from_atomic_ones(pattern, is_unsafe):
    assert repeats_a_plain_group_possessively(_parser.parse(pattern)) == is_unsafe


@pytest.mark.parametrize("package", ["api", "lesbar", "shared", "worker"])
def test_a_possessive_repeat_has_an_atomic_group(package):
    """Before Python 3.11.5, '(?:ab?c)*+' keeps what a failed round has read. '(?>ab?c)*+' does not."""
    modules = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    unsafe = [
        f"{module.name}.{name}"
        for module in modules
        if not module.name.endswith(NOT_IMPORTED)
        for name, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, re.Pattern)
        and repeats_a_plain_group_possessively(_parser.parse(value.pattern, value.flags))
    ]
    assert unsafe == []
