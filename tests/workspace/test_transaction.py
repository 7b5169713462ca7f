import itertools
import os
from pathlib import Path

import pytest

from kgtool.model.finding import KgtoolError
from kgtool.workspace.transaction import FileChange, commit
from tests.repositories import read_tree
from tests.wikis import write_tree

FILES = {"a.md": b"a", "b.md": b"b", "c.md": b"c"}
CHANGES = [
    FileChange("a.md", b"a", b"A"),
    FileChange("x/y/b.md", b"b", b"B", moved_from="b.md"),
    FileChange("z/d.md", moved_from="c.md"),
    FileChange("x/new.md", after=b"N"),
]


def test_files_are_edited_moved_and_made_with_their_modes_kept(tmp_path):
    write_tree(tmp_path, FILES)
    (tmp_path / "b.md").chmod(0o751)
    commit(tmp_path, CHANGES)
    assert read_tree(tmp_path) == {"a.md": b"A", "x/y/b.md": b"B", "z/d.md": b"c", "x/new.md": b"N"}
    assert (tmp_path / "x/y/b.md").stat().st_mode & 0o777 == 0o751


@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", range(10))  # Five drafts, three swaps and two moves.
def test_a_failure_at_any_step_leaves_everything_as_it_was(tmp_path, monkeypatch, step, failure):
    write_tree(tmp_path, FILES)
    (tmp_path / "a.md").chmod(0o640)
    calls = itertools.count()

    def failing(function):
        def call(*arguments):
            if next(calls) == step:
                raise failure
            return function(*arguments)

        return call

    for owner, name in ((os, "fsync"), (Path, "replace"), (os, "rename")):
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    with pytest.raises(KgtoolError if isinstance(failure, OSError) else KeyboardInterrupt):
        commit(tmp_path, CHANGES)
    assert sorted(os.listdir(tmp_path)) == list(FILES)
    assert read_tree(tmp_path) == FILES
    assert (tmp_path / "a.md").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("meanwhile", "message"),
    [({"b.md": b"x"}, "changed after it was read"), ({"z/d.md": b""}, "already exists")],
)
def test_somebody_elses_work_is_never_lost(tmp_path, meanwhile, message):
    write_tree(tmp_path, FILES | meanwhile)
    with pytest.raises(KgtoolError, match=message):
        commit(tmp_path, CHANGES)
    assert read_tree(tmp_path) == FILES | meanwhile


def test_nothing_is_written_through_a_link_out_of_the_wiki(tmp_path):
    write_tree(tmp_path, {"wiki/a.md": "", "outside/b.md": ""})
    (tmp_path / "wiki/x").symlink_to(tmp_path / "outside")
    with pytest.raises(KgtoolError, match="symbolic link"):
        commit(tmp_path / "wiki", [FileChange("x/new.md", after=b"")])


def test_a_link_and_its_target_are_edited_once_and_stay_linked(tmp_path):
    write_tree(tmp_path, {"a.md": "a"})
    (tmp_path / "b.md").symlink_to("a.md")
    commit(tmp_path, [FileChange("a.md", b"a", b"A"), FileChange("b.md", b"a", b"A")])
    assert (tmp_path / "b.md").is_symlink()
    assert read_tree(tmp_path) == {"a.md": b"A", "b.md": b"A"}
