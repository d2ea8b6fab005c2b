"""The guide as its readers get it: lint, the three sites, Asciidoctor and DocBook."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

REPOSITORY = Path(__file__).parents[2]
GUIDE = REPOSITORY / "docs_src"
SETTINGS = tomllib.loads((REPOSITORY / "docweir.toml").read_text(encoding="utf-8"))
VARIANTS = list(SETTINGS["variants"])
OWN_PAGES = {
    "upstream": {"kubernetes"},
    "self-managed": {"support"},
    "cloud-service": {"support", "managed-clusters"},
}
PRODUCTS = {
    "upstream": ("Open Data Hub", "opendatahub"),
    "self-managed": ("OpenShift AI Self-Managed", "redhat-ods-applications"),
    "cloud-service": ("OpenShift AI", "redhat-ods-applications"),
}


def books(variant):
    excluded = SETTINGS["variants"][variant]["exclude"]
    return sorted(path for path in GUIDE.glob("[!_]*.adoc") if path.name not in excluded)


def sources():
    return [path for path in GUIDE.rglob("*") if path.suffix in (".adoc", ".rst", ".inc")]


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("guide")
    for folder in ("docs_src", "lint_rules"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    for file in ("docweir.toml", "conf.py"):
        shutil.copy(REPOSITORY / file, root)
    return root


def docweir(root, *arguments):
    command = [sys.executable, "-m", "docweir", *arguments]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "warning" not in (run.stdout + run.stderr).lower()


@pytest.fixture(scope="module")
def sites(copy):
    docweir(copy, "build")
    return copy / "_build" / "html"


@pytest.fixture(scope="module")
def docbook(copy):
    if not importlib.util.find_spec("asciidoc3"):
        pytest.skip("needs asciidoc3: pip install '.[docbook]'")
    docweir(copy, "build", "--format", "docbook")
    return copy / "_build" / "docbook"


def test_lint_has_not_even_a_suggestion(copy):
    docweir(copy, "lint", "--fail-on", "suggestion")


def test_nothing_is_suppressed():
    marker = re.compile(r"docweir: (off|next)|vale (off|\S+ = NO)")
    assert [path.name for path in sources() if marker.search(text(path))] == []


def test_every_sample_and_attribute_is_used():
    everything = "".join(map(text, [*sources(), *GUIDE.glob("samples/*/*")]))
    samples = [path.relative_to(GUIDE).as_posix() for path in GUIDE.glob("samples/*/*")]
    assert [name for name in samples if name not in everything] == []
    names = set(re.findall(r"(?m)^:([\w-]+):", text(GUIDE / "_attributes.adoc")))
    used = set(re.findall(r"[{|]([\w-]+)(?=[}|])", everything))
    assert names - used == {"imagesdir"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant_has_its_own_pages_and_names(sites, variant):
    site = sites / variant
    optional = set().union(*OWN_PAGES.values())
    assert {name for name in optional if (site / f"{name}.html").exists()} == OWN_PAGES[variant]
    product, namespace = PRODUCTS[variant]
    assert f"GPU guide for {product}<" in text(site / "index.html")
    assert namespace in text(site / "hardware-profiles.html")


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_file_of_a_site_has_a_forbidden_phrase(sites, variant):
    files = [path for path in (sites / variant).rglob("*") if path.is_file()]
    for phrase in SETTINGS["variants"][variant]["forbid"]:
        assert [path.name for path in files if phrase.encode() in path.read_bytes()] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_notice_is_in_every_footer_and_in_the_text_of_two_pages(sites, variant):
    notice = re.search(r":guide-notice: (.*)", text(GUIDE / "_attributes.adoc"))[1]
    in_text = set()
    for page in (sites / variant).rglob("*.html"):
        body, _, footer = (
            text(page).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").rpartition("<footer")
        )
        assert notice in footer, page.name
        if notice in body:
            in_text.add(page.stem)
    assert in_text == {"index", "about"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_published_addresses_are_still_there(sites, variant):
    absent = set().union(*OWN_PAGES.values()) - OWN_PAGES[variant]
    lost = []
    for line in text(Path(__file__).with_name("published.txt")).splitlines():
        page, *anchors = line.split()
        if page not in absent:
            for address in (f"{page}#{anchor}" for anchor in anchors):
                new_page, anchor = SETTINGS["redirects"].get(address, address).split("#")
                if f'id="{anchor}"' not in text(sites / variant / f"{new_page}.html"):
                    lost.append(address)
    assert lost == []


@pytest.mark.parametrize("page", ["amd-gpu-overview.html", "applications/miopen.html"])
def test_both_formats_render_the_hardware_table(sites, page):
    html = text(sites / "upstream" / page)
    models = [row.split(",")[0] for row in text(GUIDE / "data/amd-gpus.csv").splitlines()]
    assert [model for model in models if f">{model}<" not in html] == []


@pytest.mark.needs("asciidoctor")
@pytest.mark.parametrize("variant", VARIANTS)
def test_asciidoctor_needs_only_the_name_of_the_variant(tmp_path, variant):
    options = ["-a", variant, "-a", "attribute-missing=warn", "-D", tmp_path]
    command = ["asciidoctor", *options, *books(variant)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")
    assert PRODUCTS[variant][0] in text(tmp_path / "amd-gpu-overview.html")


@pytest.mark.parametrize("variant", VARIANTS)
def test_docbook_holds_every_book_and_its_yaml_still_parses(docbook, variant):
    resources = [
        resource
        for book in books(variant)
        for block in ElementTree.parse(docbook / variant / f"{book.stem}.xml").iterfind(
            ".//{*}programlisting"
        )
        if block.get("language") == "yaml"
        for resource in yaml.safe_load_all("".join(block.itertext()))
    ]
    samples = GUIDE.glob("samples/cluster/*.yaml")
    assert len(resources) == sum(len(list(yaml.safe_load_all(text(path)))) for path in samples)
    (profile,) = (found for found in resources if found.get("kind") == "HardwareProfile")
    assert profile["metadata"]["namespace"] == PRODUCTS[variant][1]
