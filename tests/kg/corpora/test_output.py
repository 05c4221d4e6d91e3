import errno
import os

import pytest

from kg import StoryKGError
from kg.corpora import open_output


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    return path


def test_the_file_changes_only_at_the_end_and_keeps_its_permissions(old):
    old.chmod(0o640)
    with open_output(old) as out:
        out.write("Zoë")
        out.flush()
        assert old.read_text() == "old"
    assert old.read_bytes() == "Zoë".encode()
    assert old.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (OSError(errno.ENOSPC, "No space left on device"), StoryKGError),
    ],
)
def test_a_mishap_leaves_the_old_file_and_no_draft(old, mishap, raised):
    with pytest.raises(raised), open_output(old) as out:
        out.write("half")
        raise mishap
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_link_is_followed_but_not_to_an_input(old):
    link = old.with_name("link.txt")
    link.symlink_to(old)
    with pytest.raises(StoryKGError, match="this is an input file"), open_output(link, inputs=[old]):
        pass
    with open_output(link, binary=True) as out:
        out.write(b"new")
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with open_output(pipe) as out:
        out.write("new")
    assert os.read(reader, 10) == b"new"
    os.close(reader)


def test_a_missing_folder_is_named(tmp_path):
    with (
        pytest.raises(StoryKGError, match="cannot be written: No such file"),
        open_output(tmp_path / "no" / "out"),
    ):
        pass
