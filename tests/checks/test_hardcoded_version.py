import pytest

from docweir.checks.versions.context import mentions
from docweir.checks.versions.sentences import Use
from docweir.errors import DocweirError
from prose.prose_tools import block

RULE = "Attributes.HardcodedVersion"
TRACKED = f'[options."{RULE}"]\nscope = "tracked"\n'


def versions(text):
    found = mentions([block(text)], "guide")
    return [m.typed for m in found if m.number.certain and m.use == Use.CURRENT]


def reported(project, text, settings="", name="a.adoc"):
    project.write({name: f"= Guide\n{text}\n", "docweir.toml": settings})
    return [finding.message.split("'")[1] for finding in project.lint(RULE)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Subscribe to version 1.1.1 of the Operator.", "1.1.1"),
        ("It needs\nlibfabric 1.9 or later.", "1.9"),
        ("Install ROCm 6.4.", "6.4"),
        ("Install foobar 2.7.", "2.7"),
        ("Use Open MPI v5.0.x.", "v5.0.x"),
        ("Acme 2.4 was slow. Install Acme 2.6 with Python 3.12.", "2.6 3.12"),
        ("Intel MPI 2021.4 supports it.", "2021.4"),
        ("Use Apache Maven 3.9.9, and enter the Acme 2.6 license key.", "3.9.9 2.6"),
        ("If you use GPUs, install ROCm 6.4.", "6.4"),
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
        "With CUDA 7.0, 7.2 and 7.5, some",
        "Go from version 2.x to 3.x.",
        "To upgrade from Larkspur 2.4 to Larkspur 2.5, stop the service.",
        "It is under the Eclipse Public License (EPL) 2.0, or the Mozilla Public License 2.0.",
        "It follows version 1.0.2 of the Open Container specification.",
        "The broker speaks MQTT 3.1.1, and is UMA 2.0 compliant.",
        "As Figure 3.2.1 and Fig. 4.1 show, it will be removed in Acme 6.0.0.",
        "If you are on Acme 2.4, call support. Pick a tag such as 1.2.3.",
        "Read <link>Supported hardware for Acme 3.x</link>.",
        "Send the v2.0 access tokens to the OCI 1.1 endpoint, for scores of 7.0-10.",
        "Acme 3.18 adds fields. Acme 3.19 is the last one with them. Acme 2.1+ caches it.",
        "The column shows 3.7.6 there.",
        "RPMs are supported during the lifecycle of Acme 2.6.",
        "See Sec 9.3 for values near 1 (0.7-1).",
    ],
)
def test_other_numbers(text):
    assert versions(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("== Changelog\n\n=== Acme 1.0\n\nUse UCX 1.1.\n\n== Usage\n\nUse UCX 1.3.", "1.3"),
        ("== Migrating to 9.0.0\n\nUse UCX 1.1.\n\n== Installing Acme 2.6", "2.6"),
        ("|===\n|Python version\n\n|3.11\n|===\n\nSo.\n\n|===\n|Score\n\n|3.12\n|===", "3.11"),
        ("|===\n|Feature |Since\n\n|A |Acme v1.2\n|B |Needs UCX 1.18\n|===", "1.18"),
        ("|===\n|Acme |Python\n\n|Acme 2.5 |3.11\n|Acme 2.6 |3.12\n|===", ""),
        ("* Ubuntu 22.04\n* Ubuntu 24.04\n* Python 3.12", "3.12"),
        ("As of July 2019, it installs these:\n\n* Acme 2.0.4\n\nInstall Acme 3.1.", "3.1"),
        ("As of July 2019, it is free.\nInstall these:\n\n* Acme 2.0.4", "2.0.4"),
        ("As of 1 Feb. 2012, it installs these:\n\n* Acme 2.0.4", ""),
        (":v: 6.4\n\nInstall ROCm {v}. Upgrade from ROCm 6.2 to {v}.", ""),
        (":v: 2.6\n\nIf you run Acme 2.6, wait. If you run Acme 2.4, stop.", "2.6"),
    ],
    ids=range(11),
)
def test_sections_tables_and_lists_can_be_records(project, text, expected):
    assert reported(project, "\n" + text) == expected.split()


def test_release_notes_are_known_by_their_path(project):
    assert reported(project, "\nUse UCX 1.1.", name="release-notes/index.adoc") == []


def test_the_message_names_the_attribute_as_it_is_spelled(project):
    settings = 'attribute-files = ["_a.adoc"]\n[attributes]\nShopVers = "4.2"\n'
    files = {"_a.adoc": ":CUDA-v: 6.4\n:ROCm-v: 6.4\n", "docweir.toml": settings}
    project.write({**files, "a.adoc": "= A\n\nUse ROCm v6.4 and Shop 4.2.\n"})
    project.write({"b.rst": "B\n=\n\nUse ROCm v6.4.\n"})
    advice = [finding.message.split("Use ")[1].split(",")[0] for finding in project.lint(RULE)]
    assert advice == ["{ROCm-v}", "{ShopVers}", "|ROCm-v|"]


def test_tracked_versions_are_those_that_an_attribute_holds_now(project):
    text = ":gpu: 6.4\n:v: 2.6\n\nUse ROCm 6.4 and Acme {v}. Use Acme 2.5. Use Python 3.12."
    assert reported(project, text) == ["6.4", "2.5", "3.12"]
    assert reported(project, text, TRACKED) == ["6.4"]
    assert [finding.severity for finding in project.lint(RULE)] == ["error"]


@pytest.mark.parametrize(
    "text",
    [
        "Install ROCm 6.4 or later.",
        "It needs ROCm 6.4+.",
        "Install at least ROCm 6.4.",
        "The minimum version is ROCm 6.4.",
        "Install ROCm >= 6.4.",
        "Install the ROCm 6.4 series.",
        "Install ROCm 6.x.",
        "It was added in ROCm 6.4.",
        "In ROCm 6.4, the driver keeps one queue.",
    ],
)
def test_a_tracked_floor_series_or_history_is_quiet(project, text):
    assert reported(project, f":gpu: 6.4\n:line: 6.x\n\n{text}", TRACKED) == []


def test_a_version_that_may_be_about_that_release_is_a_warning(project):
    reported(project, ":gpu: 6.4\n\nIf you run ROCm 6.4, reboot.", TRACKED)
    assert [finding.severity for finding in project.lint(RULE)] == ["warning"]


def test_names_can_be_ignored(project):
    text = "\nServe Llama 3.2, mistral large version 2.1 and Llama Stack 0.4.2."
    settings = f'[options."{RULE}"]\nignore = ["Llama", "Mistral Large"]\n'
    assert reported(project, text) == ["3.2", "2.1", "0.4.2"]
    assert reported(project, text, settings) == ["0.4.2"]


def test_a_wrong_scope_is_refused(project):
    with pytest.raises(DocweirError, match="scope"):
        reported(project, "", TRACKED.replace("tracked", "some"))
