"""A plain install asks for Pagefind only where there is a wheel of it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("system", "machine", "version", "has_wheel"),
    [
        ("linux", "x86_64", "#1 SMP", True),
        ("linux", "aarch64", "#1 SMP", True),
        ("win32", "AMD64", "10.0.22631", True),
        ("darwin", "arm64", "Darwin Kernel Version 21.1.0: Wed", True),
        ("darwin", "x86_64", "Darwin Kernel Version 20.6.0: Wed", False),
        ("darwin", "x86_64", "Darwin Kernel Version 19.6.0: Wed", False),
        ("linux", "s390x", "#1 SMP", False),
        ("linux", "armv7l", "#1 SMP", False),
        ("win32", "x86", "10.0.19045", False),
        ("freebsd14", "amd64", "FreeBSD 14.1", False),
    ],
)
def test_pagefind_is_required_only_where_it_installs(system, machine, version, has_wheel):
    requirements = map(Requirement, PROJECT["project"]["dependencies"])
    (pagefind,) = (each for each in requirements if each.name == "pagefind-bin")
    platform = {"sys_platform": system, "platform_machine": machine, "platform_version": version}
    assert pagefind.marker.evaluate(platform) == has_wheel
