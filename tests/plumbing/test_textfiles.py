import bz2
import gzip
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.errors import InputError
from countwise.io import text as textfiles
from countwise.io.text import read_blocks, read_lines, read_text, split_tokens

AWKWARD = "ab \t\r\x0b\x0c\x1c\x85\xa0\u2028\u3000é中😀"
lines = st.lists(st.text(AWKWARD).map(lambda line: line.rstrip("\r"))).map(lambda some: ["a\rb", *some, "z"])
PACKERS = {"txt": bytes, "gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}


@given(
    lines, st.sampled_from(["\n", "\r\n"]), st.booleans(), st.sampled_from(list(PACKERS)), st.integers(1, 9)
)
def test_every_way_of_saving_gives_the_same_lines(tmp_path, monkeypatch, lines, end, bom, suffix, block):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", block)
    path = tmp_path / f"text.{suffix}"
    path.write_bytes(PACKERS[suffix](("\ufeff" * bom + "".join(line + end for line in lines)).encode()))
    assert list(read_lines(path)) == lines
    assert all(piece.endswith("\n") for piece in read_blocks(path))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "cp1252"])
def test_other_encodings_and_no_final_line_end(tmp_path, encoding):
    (tmp_path / "text").write_bytes("été\r\nà".encode(encoding))
    assert read_text(tmp_path / "text", encoding) == "été\nà"


@given(st.integers(0, 30), st.integers(1, 40), st.sampled_from([b"\xff", b"\0", b"\xe4\xb8"]))
def test_a_bad_byte_is_reported_on_its_line(tmp_path, monkeypatch, good_lines, block, bad):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", block)
    (tmp_path / "text").write_bytes("中文\n".encode() * good_lines + b"a" + bad + b"\nb\n")
    with pytest.raises(InputError, match=f"text, line {good_lines + 1}: .*--encoding"):
        read_text(tmp_path / "text")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "empty"), (b"\xef\xbb\xbf", "empty")]
)
def test_missing_and_empty_files(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=f"text: .*{cause}"):
        read_text(tmp_path / "text")


@pytest.mark.parametrize("encoding", ["no-such-thing", "base64"])
def test_unknown_encoding(tmp_path, encoding):
    (tmp_path / "text").write_text("a")
    with pytest.raises(InputError, match=encoding):
        read_text(tmp_path / "text", encoding)


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_a_damaged_archive_is_refused_or_read_right(tmp_path, suffix):
    text = "".join(f"line {n}\n" for n in range(40))
    path = tmp_path / f"text.{suffix}"
    with textfiles.xopen(path, "wt", threads=0) as file:
        file.write(text)
    packed = path.read_bytes()
    cut_short = [packed[:place] for place in range(len(packed))]
    # zstd writes no checksum unless asked, so only a flip in its header is sure to show.
    places = range(5 if suffix == "zst" else len(packed))
    flipped = [packed[:place] + bytes([packed[place] ^ 0x55]) + packed[place + 1 :] for place in places]
    for damaged in cut_short + flipped:
        path.write_bytes(damaged)
        try:
            assert read_text(path) == text
        except InputError as error:
            assert path.name in str(error)


@given(st.lists(st.text(AWKWARD.replace(" \t", ""), min_size=1)), st.text(" \t", min_size=1))
def test_tokens_split_on_space_and_tab_alone(tokens, gap):
    assert split_tokens(gap + gap.join(tokens) + gap) == tokens


@pytest.mark.parametrize("block", [3, 1000])
@pytest.mark.parametrize("text", ["a b\r\rc\r", "a b\r\rc\r\n", "\ufeffa b\n\n\ufeffc"])
def test_a_file_with_no_lf_ends_its_lines_at_cr_and_joined_files_lose_each_bom(
    tmp_path, monkeypatch, text, block
):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", block)
    (tmp_path / "text").write_bytes(text.encode())
    assert list(read_lines(tmp_path / "text")) == ["a b", "", "c"]


def test_lines_that_end_at_cr_are_numbered(tmp_path):
    (tmp_path / "text").write_bytes(b"a\rb\r\xe9\r")
    with pytest.raises(InputError, match="line 3: byte 0xe9"):
        read_text(tmp_path / "text")
