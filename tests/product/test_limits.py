"""Inputs that unpack to gigabytes are refused by a process that may hold far less."""

import gzip
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")

MEGABYTE = b"1," * 500_000


def huge_picture(path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(MEGABYTE)) + chunk(b"IEND", b""))


def endless_line(path):
    path.write_bytes(gzip.compress(b'{"drawing": [[[') + gzip.compress(MEGABYTE) * 4000)


def huge_member(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a/1.jpg", MEGABYTE * 101)


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(4 * 10**9)


@pytest.mark.parametrize(
    ("command", "name", "make", "cause"),
    [
        ("cat --out cats", "huge.png", huge_picture, "megapixels"),
        ("look --no-boxes", "huge.png", huge_picture, "megapixels"),
        ("guess", "endless.ndjson.gz", endless_line, "line 1"),
        ("teach learn me", "huge.zip", huge_member, "MB"),
        ("moves", "huge.jsonl", huge_file, "huge.jsonl"),
        ("stats", "huge.jsonl", huge_file, "MB"),
    ],
)
def test_an_input_past_a_limit_is_refused_within_a_memory_cap(tmp_path, command, name, make, cause):
    make(tmp_path / name)
    capped = ["prlimit", f"--data={2 * 10**9}", sys.executable, "-m", "arcade", *command.split(), name]
    done = subprocess.run(capped, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    (tmp_path / name).unlink()
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) <= 2, done.stderr
