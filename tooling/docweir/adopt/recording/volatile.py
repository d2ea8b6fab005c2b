"""Which of a build's values are those of one run, or of one machine."""

import re
import tempfile
import time
from pathlib import Path

from docweir.source import git

_DATES = ("%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%y")
_DATES_IN_WORDS = ("%m/%d/%Y", "%B %Y", "%b %Y", "%B %d", "%b %d", "%b %e", "%B %e")
_SHORT_HASH = 7


class Volatile:
    """The signs of today's date, the time, the commit and the folders of this machine."""

    def __init__(self, root: Path) -> None:
        now = time.time()
        moments = (clock(now - ago) for clock in (time.localtime, time.gmtime) for ago in (0, 3600))
        signs = {time.strftime(form, at) for at in moments for form in (*_DATES, *_DATES_IN_WORDS)}
        signs |= {" ".join(sign.split()) for sign in signs}
        if commit := git.commit_of(root, "HEAD"):
            signs.add(commit[:_SHORT_HASH])
        folders = (str(root), tempfile.gettempdir())
        self._of_the_run = re.compile(
            "|".join((*map(re.escape, signs), r"\d\d:\d\d:\d\d", rf"\b{str(now)[:5]}\d{{5}}"))
        )
        self._of_the_machine = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, folders))})\b")
        self._root = str(root)

    def is_of_the_run(self, value: str) -> bool:
        is_temporary = self.is_of_the_machine(value) and self._root not in value
        return is_temporary or self._of_the_run.search(value) is not None

    def is_of_the_machine(self, value: str) -> bool:
        return self._of_the_machine.search(value) is not None
