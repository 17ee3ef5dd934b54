"""Unpacking gzip, xz and bzip2, which are known by their first bytes."""

import re
import zlib
from typing import Protocol

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit, limit

SUFFIXES = (".gz", ".xz", ".bz2")
_PACKED = {"gzip": rb"\x1f\x8b", "xz": rb"\xfd7zXZ", "bzip2": rb"BZh[1-9]"}
_UNREAD = {
    "zip": rb"PK\x03\x04",
    "zstd": rb"\x28\xb5\x2f\xfd",
    "7z": rb"7z\xbc\xaf",
    "tar": rb"(?s).{257}ustar *\0",
}
_CHUNK = 2**14
_XZ_MEMORY = 2**28  # four times what `xz -9` needs; a header may ask for gigabytes


class _Unpacker(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


def unpacked(data: bytes) -> bytes:
    """The content of a packed file. Other bytes come back as they are."""
    if packing := _recognised(data, _PACKED):
        data = _unpack(data, packing)
    if other := _recognised(data, _UNREAD | _PACKED):
        raise InputError(f"the file holds a {other} archive; only one file in gzip, xz or bzip2 can be read")
    return data


def _recognised(data: bytes, marks: dict[str, bytes]) -> str | None:
    return next((name for name, mark in marks.items() if re.match(mark, data)), None)


def _unpack(data: bytes, packing: str) -> bytes:
    # Not through `bz2.open` or `lzma.open`, which pass over a damaged later stream in silence.
    content, most = bytearray(), limit("file_bytes")
    unpacker, damage = _unpacker(packing)
    for start in range(0, len(data), _CHUNK):
        chunk = data[start : start + _CHUNK]
        while chunk := chunk.lstrip(b"\0") if unpacker.eof else chunk:  # zeros may pad a stream
            if unpacker.eof:
                unpacker, damage = _unpacker(packing)
            try:
                content += unpacker.decompress(chunk, most + 1 - len(content))
            except damage as error:
                raise InputError(f"the {packing} archive is corrupt ({error})") from None
            check_limit("file_bytes", len(content), "unpacked size so far")
            chunk = unpacker.unused_data
    if not unpacker.eof:
        raise InputError(f"the {packing} archive is cut short")
    return bytes(content)


def _unpacker(packing: str) -> tuple[_Unpacker, type[Exception]]:
    """For one stream, with the error that it raises on damage."""
    if packing == "gzip":
        return zlib.decompressobj(16 + zlib.MAX_WBITS), zlib.error
    try:
        if packing == "xz":
            import lzma

            return lzma.LZMADecompressor(lzma.FORMAT_XZ, _XZ_MEMORY), lzma.LZMAError
        import bz2

        return bz2.BZ2Decompressor(), OSError
    except ImportError:
        raise InputError(f"this Python was built without {packing}, so unpack the file first") from None
