"""What a word processor's paragraph style says by its name."""

import re
from typing import cast

from worker.extract.blocks import BlockKind

_KINDS = re.compile(
    r"(?P<heading>(?:heading|ü?berschrift|title|titel|subtitle|untertitel|(?:toc|contents|bibliography)heading)\d*)"
    r"|(?P<caption>caption|beschriftung|bildunterschrift|(?:image|table)caption)"
    r"|(?P<contents>(?:toc|contents|verzeichnis)\d+|tableoffigures)"
    r"|(?P<source>(?:bibliography|literaturverzeichnis)\d*)"
    r"|(?P<code>sourcecode|code|quellcode|quelltext)"
    r"|(?P<list_item>list(?:bullet|number)\d*)"
)


def kind_of_style(name: str) -> BlockKind | None:
    match = _KINDS.fullmatch(name.replace("_20_", "").replace(" ", "").lower())
    return cast(BlockKind, match.lastgroup) if match else None
