"""EPUB 2 and 3: the chapters in the order of the spine, each read as HTML."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from urllib.parse import unquote

from shared import media
from shared.errors import InputError
from worker.extract.blocks import Block
from worker.extract.css import StyleSheet
from worker.extract.decoding import decode
from worker.extract.html import extract_html
from worker.extract.packages import Package, normal_path
from worker.extract.parts import joined
from worker.extract.refusals import damaged

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def recognises(package: Package, is_declared: bool) -> bool:
    return _CONTAINER in package.members


def extract_epub(package: Package) -> list[Block]:
    return joined(_chapters(package))


def _chapters(package: Package) -> Iterator[list[Block]]:
    root_file = package.xml(_CONTAINER).find("{*}rootfiles/{*}rootfile")
    if root_file is None:
        raise damaged(package.name)
    home = _member(package, "", root_file.get("full-path", ""))
    book = package.xml(home)
    folder = posixpath.dirname(home)
    manifest = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    spine = dict.fromkeys(entry.get("idref") for entry in book.iterfind("{*}spine/{*}itemref"))
    if not spine or not spine.keys() <= manifest.keys():
        raise damaged(package.name)
    encrypted = _encrypted(package)

    @cache
    def sheet(chapter_folder: str, link: str) -> StyleSheet:
        """Converters mark a heading by nothing but a class. Only ASCII matters in a sheet."""
        path = _member(package, chapter_folder, link)
        return StyleSheet([package.read(path).decode("latin-1")] if path in package.members else [])

    for item in (manifest[name] for name in spine):
        path = _member(package, folder, item.get("href", ""))
        if path in encrypted:
            raise InputError("password_protected", "The e-book is copy-protected (DRM). Send a copy without.")
        if media.declared_type(path, item.get("media-type")) == media.HTML:
            blocks = extract_html(decode(package.read(path)), partial(sheet, posixpath.dirname(path)))
            is_contents = "nav" in item.get("properties", "").split()
            yield [replace(block, kind="contents") for block in blocks] if is_contents else blocks


def _member(package: Package, folder: str, link: str) -> str:
    """Links should be percent-encoded, but not every program encodes them."""
    path = normal_path(posixpath.join(folder, link))
    return path if path in package.members else normal_path(posixpath.join(folder, unquote(link)))


def _encrypted(package: Package) -> set[str]:
    """Many books without copy protection list their fonts here."""
    if _ENCRYPTION not in package.members:
        return set()
    references = package.xml(_ENCRYPTION).iter("{*}CipherReference")
    return {_member(package, "", reference.get("URI", "")) for reference in references}
