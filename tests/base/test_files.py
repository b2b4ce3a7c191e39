import errno

import pytest

from veilcheck.base.digests import digest
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.files import atomic, private_folder


@pytest.mark.parametrize(
    ("fault", "seen"),
    [(OSError(errno.ENOSPC, "No space left on device"), VeilcheckError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_ctrl_c_leaves_the_old_file_and_no_other(tmp_path, fault, seen):
    (tmp_path / "result").write_text("whole")
    with pytest.raises(seen), atomic(tmp_path / "result") as temporary:
        temporary.write_text("half")
        raise fault
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("result", "whole")]


def test_an_existing_folder_is_made_private(tmp_path):
    tmp_path.chmod(0o755)
    assert private_folder(tmp_path).stat().st_mode & 0o777 == 0o700


def test_a_digest_is_sha256_and_a_folders_covers_its_names(tmp_path):
    (tmp_path / "a").write_text("abc")
    assert digest(tmp_path / "a").startswith("ba7816bf8f01cfea")
    before = digest(tmp_path)
    (tmp_path / "a").rename(tmp_path / "b")
    assert digest(tmp_path) != before
