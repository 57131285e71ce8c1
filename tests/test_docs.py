"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest
from support import ROOT, command, script

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(language, code, id=f"{page.stem} {n}", marks=[pytest.mark.gpu] * bool(gpu))
    for page in PAGES
    for n, (language, gpu, code) in enumerate(
        re.findall(r"```(python|sh)( gpu)?\n(.*?)```", page.read_text(), re.DOTALL)
    )
    if language == "python" or code.startswith("trtctypes")
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_example(language, code, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    if language == "python":
        script(code, cwd=tmp_path)
        return
    for line in code.splitlines():
        done = command(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr


def test_the_readmes_commands(tmp_path):
    first, second = re.findall(r"```sh\n(.*?)\n```", PAGES[0].read_text(), re.DOTALL)[:2]
    job = shlex.split(first.partition("bin/trtctypes")[2])
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    assert command(*job, cwd=tmp_path).returncode == 0
    assert second in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        text = (page.parent / file if file else page).read_text()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text.lower()
