#!/usr/bin/env python3
"""Reads what Python's zlib, gzip and zipfile write, and refuses what is damaged, encrypted or too large.

Usage: check_packed.py PATH-OF-TIMELINE-CLI
"""

import gzip
import io
import itertools
import json
import random
import struct
import sys
import zipfile
import zlib
from pathlib import Path
from unittest import mock

from capped import MEGABYTE, Results, refused, run, run_checks

MANIFEST = json.dumps({"animations": [{"id": "only"}]})
ENTRY = "a/only.json"


def animation(text: str) -> bytes:
    """A Lottie file whose name is the text, so that `inspect` gives back every byte that was unpacked."""
    return json.dumps({"nm": text, "fr": 1, "ip": 0, "op": 1, "layers": []}, ensure_ascii=False).encode()


def texts() -> dict[str, str]:
    numbers = random.Random(1)
    words = ["".join(numbers.choices("abcdefgh", k=numbers.randint(1, 300))) for _ in range(400)]
    return {
        "short": "a",
        "one letter": "a" * 200_000,
        "noise": "".join(chr(numbers.randint(0x20, 0x2FFF)) for _ in range(70_000)),
        "far copies": " ".join(numbers.choices(words, k=3000)),
        # Each letter is half as likely as the one before, which needs the longest codes.
        "skewed": "".join(numbers.choices("abcdefghijklmnopqrst", [2.0**-rank for rank in range(20)], k=200_000)),
    }


class Pipe(io.BytesIO):
    """Makes zipfile write each size after its data."""

    def seek(self, offset: int, whence: int = 0, /) -> int:
        raise OSError


def archive(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED, output: io.BytesIO | None = None) -> bytes:
    output = output or io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as packed:
        packed.comment = b"a comment"
        for name, contents in files.items():
            packed.writestr(name, contents)
    return output.getvalue()


def lottie(contents: bytes, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    return archive({"manifest.json": MANIFEST.encode(), ENTRY: contents}, method)


def gives(name: str, packed: bytes, text: str) -> tuple[str, bool, object]:
    Path("input").write_bytes(packed)
    status, output, messages = run("inspect", "input", "--format", "json")
    return name, status == 0 and json.loads(output)["name"] == text, messages


def refuses(name: str, packed: bytes, words: str) -> tuple[str, bool, object]:
    Path("input").write_bytes(packed)
    return refused(name, words, "sample", "input")


def streams() -> Results:
    strategies = (zlib.Z_DEFAULT_STRATEGY, zlib.Z_FIXED, zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE)
    for (name, text), level, strategy, memory in itertools.product(texts().items(), (0, 1, 9), strategies, (1, 9)):
        packer, data = zlib.compressobj(level, wbits=31, memLevel=memory, strategy=strategy), animation(text)
        packed = (
            packer.compress(data[:20]) + packer.flush(zlib.Z_SYNC_FLUSH) + packer.compress(data[20:]) + packer.flush()
        )
        yield gives(f"{name} at level {level}, strategy {strategy}, memory {memory}", packed, text)


def containers() -> Results:
    data = animation("text")
    named = io.BytesIO()
    with gzip.GzipFile("sticker.json", "wb", fileobj=named) as file:
        file.write(data)
    yield gives("a gzip with a name", named.getvalue(), "text")
    yield gives("two members and padding", gzip.compress(data[:9]) + gzip.compress(data[9:]) + bytes(7), "text")
    yield gives("stored", lottie(data, zipfile.ZIP_STORED), "text")
    files = {"manifest.json": MANIFEST.encode(), ENTRY: data}
    yield gives("sizes after the data", archive(files, output=Pipe()), "text")
    yield gives("a packed folder", archive({f"folder/{name}": data for name, data in files.items()}), "text")
    yield gives("backslashes", archive({name.replace("/", "\\"): data for name, data in files.items()}), "text")
    yield gives("the ending .lot", archive({"manifest.json": MANIFEST.encode(), "a/only.lot": data}), "text")
    yield gives("a byte-order mark", lottie(b"\xef\xbb\xbf" + data), "text")
    with mock.patch("zipfile.ZIP64_LIMIT", 1):
        yield gives("ZIP64", archive(files), "text")


def with_field(packed: bytes, offset: int, layout: str, value: int) -> bytes:
    """Changes a number in the last entry of an archive's directory."""
    changed = bytearray(packed)
    struct.pack_into(layout, changed, packed.rindex(b"PK\1\2") + offset, value)
    return bytes(changed)


def faults() -> Results:
    data = animation("text" * 100)
    good, sticker = lottie(data), gzip.compress(data)
    yield refuses("a cut archive", good[:-30], "truncated")
    yield refuses("a cut sticker", sticker[:-12], "truncated")
    yield refuses("a wrong checksum", with_field(good, 16, "<I", 1), "checksum")
    yield refuses("a sticker's wrong checksum", sticker[:-8] + bytes(4) + sticker[-4:], "checksum")
    yield refuses("encryption", with_field(good, 8, "<H", 1), "encrypted")
    yield refuses("bzip2", lottie(data, zipfile.ZIP_BZIP2), "method 12")
    yield refuses("too small a size", with_field(good, 24, "<I", 10), "size that it states")
    yield refuses("too large a size", with_field(good, 24, "<I", 200 * MEGABYTE), "size that it states")
    yield refuses("a wrong offset", with_field(good, 42, "<I", 3), "not where")
    yield refuses("no manifest", archive({ENTRY: data}), "manifest.json")
    yield refuses("a missing animation", archive({"manifest.json": MANIFEST.encode()}), ENTRY)
    yield refuses("a fault inside", lottie(b'{"fr": }'), f"input/{ENTRY}:1:8")
    yield refuses("a sticker in a sticker", gzip.compress(sticker), "another packed file")

    spaces = b" " * (300 * MEGABYTE)
    bomb = lottie(spaces)
    yield refuses("a bomb", bomb, "256 MB")
    yield refuses("a bomb that lies", with_field(bomb, 24, "<I", 1000), "size that it states")
    yield refuses("a gzip bomb", gzip.compress(spaces[: 30 * MEGABYTE]) * 1000, "256 MB")
    yield refuses("a million empty members", gzip.compress(b"") * 1_000_000, "empty")


if __name__ == "__main__":
    sys.exit(run_checks([streams, containers, faults], __doc__))
