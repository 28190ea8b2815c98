"""A gzip-compressed tar file, read front to back with nothing written under a member's name."""

import gzip
import tarfile
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from shared import limits
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.packages import normal_path, part_too_large, too_many_members, unpacks_too_large


class _Bounded(gzip.GzipFile):
    """tarfile trusts the sizes in a header, also that of a long name."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= limits.MAX_PART_BYTES:
            raise refusals.damaged("archive")
        if self.tell() + size > limits.MAX_UNPACKED_BYTES:
            raise unpacks_too_large()
        return super().read(size)


class Tarball:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read_many(self, limit_of: Callable[[str], int | None]) -> Iterator[tuple[str, bytes | InputError]]:
        """The members to which `limit_of` gives a size limit. Every call goes through the whole archive."""
        self._file.seek(0)
        try:
            with (
                _Bounded(fileobj=self._file, mode="rb") as stream,
                tarfile.open(fileobj=stream, mode="r:") as tar,
            ):
                for count, member in enumerate(tar, 1):
                    if count > limits.MAX_ARCHIVE_MEMBERS:
                        raise too_many_members()
                    if member.offset_data + member.size > limits.MAX_UNPACKED_BYTES:
                        raise unpacks_too_large()
                    if len(member.name) + len(member.linkname) + len(str(member.pax_headers)) > 10_000:
                        raise refusals.damaged("archive")
                    path = normal_path(member.name)
                    if (limit := limit_of(path)) and member.isreg() and not member.issparse():
                        fits = member.size <= limit
                        content = tar.extractfile(member) if fits else None
                        yield path, content.read() if content else part_too_large(limit)
                # The checksum stands at the very end.
                while stream.read(2**16):
                    pass
        except EOFError:
            raise refusals.truncated("archive") from None
        except (tarfile.TarError, gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
            raise refusals.damaged("archive") from None
