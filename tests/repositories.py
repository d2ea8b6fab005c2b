"""Real git repositories for tests, unaffected by the user's own git settings."""

import os
import subprocess

from conftest import Folder

GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
}


class Repository(Folder):
    def git(self, *arguments):
        environment = {**os.environ, **GIT_ENVIRONMENT}
        command = ["git", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, files=None):
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")
        return self

    def branch(self, files=None):
        """Commit these files to main, and start a branch from there."""
        self.commit(files)
        self.git("switch", "--create", "topic")
        return self

    def clone(self, folder, *options):
        self.git("clone", *options, self.root.as_uri(), folder)
        return Repository(folder)

    def replace(self, name, old, new):
        assert old in self.read(name)
        return self.write({name: self.read(name).replace(old, new, 1)})

    def new(self, *arguments):
        """Where `lint --since main` finds something, and by which rule."""
        found = self.findings("--since", "main", *arguments)
        return [(finding["path"], finding["line"], finding["rule"]) for finding in found]
