"""Names as they are spelled on disk. macOS and Windows also open a file in the wrong case."""

import os
from unicodedata import normalize


class Spellings:
    """Paths are absolute. Only the names below `root`, which ends in a separator, are checked."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._names: dict[str, set[str]] = {}
        self._folders: dict[str, bool] = {}

    def are_exact(self, path: str) -> bool:
        """Whether a path that exists spells each of its names as the folder does."""
        folder, name = os.path.split(path)
        if not (folder + os.sep).startswith(self._root) or folder == path:
            return True
        if folder not in self._folders:
            self._folders[folder] = self.are_exact(folder)
        return self._folders[folder] and (name in ("", ".", "..") or self._holds(folder, name))

    def _holds(self, folder: str, name: str) -> bool:
        # macOS may store an accent apart from its letter, where git and other systems do not.
        name = normalize("NFC", name)
        if name not in self._names.get(folder, ()):  # The file may be newer than the list.
            try:
                self._names[folder] = {normalize("NFC", n) for n in os.listdir(folder)}  # noqa: PTH208
            except OSError:
                return True
        return name in self._names[folder]
