import pytest

from docweir.checks.hardcoded_version import typed_versions
from docweir.formats import FORMATS
from docweir.model import Prose
from docweir.source import Expansion, Joined, StandIn, Typed
from prose.prose_tools import block, matched


def check(prose, format="asciidoc"):
    return typed_versions(prose, FORMATS[format])


def versions(text, **fields):
    prose = block(text, **fields)
    return matched(prose, check([prose]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Subscribe to version 1.1.1 of the Operator.", "1.1.1"),
        ("It needs\nlibfabric 1.9 or later.", "1.9"),
        ("Install ROCm 6.4.", "6.4"),
        ("Install foobar 2.7.", "2.7"),
        ("Use Open MPI v5.0.x.", "v5.0.x"),
        ("With CUDA 7.0, 7.2 and 7.5, some", "7.0 7.2 7.5"),
        ("Go from version 2.x to 3.x.", "2.x 3.x"),
        ("Use PostgreSQL version 14 or later.", "14"),
        ("It has version 0.4.2.1+local0.", "0.4.2.1"),
        ("Upgrade to ROCm 6.4.", "6.4"),
        ("It requires Flex >=2.5.35.", "2.5.35"),
        ("Python 3.11+ works, as does 2.0.0rc1.", "3.11 2.0.0rc1"),
        ("Since you run it, install UCX 1.18.", "1.18"),
        ("Before installing ROCm 6.4, reboot.", "6.4"),
        ("Download it from the ROCm 6.4 repository.", "6.4"),
        ("It was added in 1.2, and needs UCX 1.18.", "1.18"),
        ("Old drivers have a known issue, so install ROCm 6.4.", "6.4"),
        ("This is a known bug. ROCm 6.4 is the default.", "6.4"),
        ("You have Python 3.11 installed and ROCm 6.4 included in the image.", "3.11 6.4"),
        ("This guide was last tested with Acme 2.5.", "2.5"),
        ("It is supported in Acme 4.14 and later.", "4.14"),
        ("It works in Acme 4.14 and later, and with UCX 1.9 and later.", "4.14 1.9"),
        ("After the ROCm 6.4 driver loads, reboot.", "6.4"),
        ("As of May 2025, it is free. Install Acme 2.5.", "2.5"),
        ("As of today, you need Acme 2.5.", "2.5"),
        ("If you get a segfault, install Acme 2.5.", "2.5"),
        ("Before upgrading, install Acme 2.5.", "2.5"),
    ],
)
def test_versions(text, expected):
    assert versions(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "Run <code>helm install --version 1.5.1</code>.",
        "The node at 10.0.0.12 is in 192.168.0.0/16, on port 1.2.3.4:80.",
        "It copies 2.5 GB in 0.5 seconds, which is 1.5 times faster, or 1.5x, or 99.9%.",
        "Allow 1.6 vCPU. Add 2.5 to 3.5 GiB. It costs $1.50.",
        "A value between 0.8 and 1.2 is fair. Temperature 0.7 is usual.",
        "See Section 9.4.5, Table 2.1, and sections 3.1 and 3.2.",
        "2.1 Overview",
        "It was written on 25.12.2024, and checked on 2025.01.31.",
        "The flaw has CVSS 9.8.",
        "The setting exists since UCX 1.18.",
        "It was added in Open MPI version 4.1.0 and removed in v5.0.",
        "Starting with Open MPI v5.0.0, it is the default.",
        "It was deprecated in the 2.0 release.",
        "MPI-3.1 and the MPI 4.0 standard need TLS 1.2.",
        "The code has the Apache 2.0 license.",
        "Serve llama-3.2-3b-instruct from image:1.0 or tool-1.2.3.tar.gz.",
        "Call the v1 API of version 2.",
        "If you upgraded from version 2.0 or 2.1 to version 2.2, log in again.",
        "In Acme 3.2 and later, it is on. Acme 2.16 and earlier lack it.",
        "Open MPI v5.0.0 removed the names.",
        "In v4.0.0, the default was changed.",
        "Starting from {vendor} Acme® Cloud (AC) 2.19, it is on.",
        "Releases older than v5.0.7 lack the option.",
        "It became stable around v3.0.0, and was last shipped as part of the v1.6 series.",
        "Acme versions 2.0 and 2.1 created extra objects. The v1.6 series used other names.",
        "Upgrading Acme version 2.0 to version 2.2",
        "There is a known driver issue with Acme 9.1 and 9.2.",
        "Building with Acme 9.3 is known to fail.",
        "Here v1.10.3a5 indicates the fifth alpha of version 1.10.3.",
        "As of May 2025, Sphinx requires Python 3.7.",
        "As of 1 Feb. 2012, the latest is Acme 12.1.",
        "The plugin is off by default in MySQL 8.4 and later.",
        "It is not supported in Acme 5.0.0 and later releases.",
        "Linker versions after v2.25.1 and before v2.28 are affected.",
        "Acme 9.0-4 known good",
        "Some builds of the Acme 8.1 compiler segfault on this file.",
        "The routine returns ABI version 1.0.",
        "See Sec 9.3 for values near 1 (0.7-1).",
    ],
)
def test_other_numbers(text):
    assert versions(text) == []


def test_history_is_passed_by_until_its_section_ends():
    page = [
        block("Changelog", "heading", level=2),
        block("Version 1.0.0", "heading", level=3),
        block("Update to UCX 1.1."),
        block("Usage", "heading", level=2),
        block("UCX 1.2", within=("history",)),
        block("UCX 1.3", offset=100),
    ]
    assert [problem.span.start for problem in check(page)] == [104]


def test_a_bare_number_is_a_version_in_a_table_of_versions():
    def table(header):
        return [block(header, "header"), block("3.11", "cell")]

    assert len(list(check(table("Python version")))) == 1
    assert list(check(table("Score"))) == []


def test_a_table_that_says_when_things_changed_is_history():
    def found(*headers):
        cells = [block("Acme v1.2", "cell"), block("Needs UCX 1.18", "cell")]
        cells.append(block("It needs UCX 1.18", "cell"))
        return len(list(check([block(h, "header") for h in headers] + cells)))

    assert found("Feature", "Introduced in version", "Notes") == 2
    assert found("Feature", "Since", "Minimum version") == 3
    assert found("Feature", "Product", "Notes") == 3


def test_a_list_is_history_when_its_lead_in_is_dated():
    def found(lead_in):
        item = block("Acme 2.0.4", "item", within=("list",))
        page = [block(lead_in, before="list"), item, block("Install Acme 3.1.")]
        return len(list(check(page)))

    assert found("As of July 2019, it installs these:") == 1
    assert found("As of July 2019, it is free. Install these:") == 2


def test_a_table_of_many_releases_is_history():
    cells = [block(f"1.{minor}.0", "cell") for minor in range(12)]
    assert len(list(check([block("Tool", "header"), *cells[:4]]))) == 4
    assert list(check([block("Tool", "header"), *cells])) == []
    assert list(check([*cells, block("1.5.16 - 1.5.22", "cell")])) == []


def test_a_value_is_not_typed():
    value = Expansion(Typed("6.4", "a.adoc", 5), Typed("{v}", "a.adoc", 25))
    prose = Prose(Joined([Typed("ROCm ", "a.adoc", 20), value]), "paragraph")
    assert list(check([prose])) == []


@pytest.mark.parametrize(("format", "markup"), [("asciidoc", "{rocm-v}"), ("rst", "|rocm-v|")])
def test_the_message_names_the_attribute_that_holds_the_value(format, markup):
    attributes = {"cuda-v": StandIn("6.4"), "rocm-v": StandIn("6.4"), "x": StandIn("6")}
    [problem] = check([block("ROCm v6.4", attributes=attributes)], format)
    assert markup in problem.message
