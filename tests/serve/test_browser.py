"""The published site and the preview, in Chromium."""

import http.client
import os
import re
import signal
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

from sites import build, everything_in, rst, served, toctree

SOURCES = {
    "index.rst": rst("Manual", toctree("cluster", "mpi/run")),
    "cluster.adoc": """\
= Cluster

[id="Enable_GPUs"]
== Enabling GPUs

Every quokka needs a driver. Then see xref:run-jobs[].

ifdef::downstream[]
Call the ocelot desk.
endif::[]

[source,console]
----
$ oc get nodes
worker-1
----
""",
    "mpi/run.rst": ".. _run-jobs:\n\n"
    + rst("Running jobs", "One quokka for each rank, after :ref:`Enable_GPUs`."),
}


@pytest.fixture
def published(project):
    build(project.with_variants().write(SOURCES))
    with served(project.root / "_build/html") as address:
        yield address


@pytest.fixture
def preview(project):
    project.with_variants().write(SOURCES)
    command = [sys.executable, "-m", "docweir", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, cwd=project.root, text=True, **pipes)
    try:
        yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert "Traceback" not in errors
    assert process.returncode == 0


@pytest.mark.needs("chromium")
def test_search_finds_both_formats_and_links_lead_between_them(project, published, tab, expect):
    tab.goto(published + "upstream/")
    tab.get_by_placeholder("Search").fill("quokka")
    tab.keyboard.press("Enter")
    results = tab.locator("ul.search > li > a")
    expect(results).to_have_count(2)

    results.filter(has_text="Enabling GPUs").click()
    tab.locator("article").get_by_role("link", name="Running jobs").click()
    expect(tab).to_have_url(published + "upstream/mpi/run.html#run-jobs")
    tab.locator("article").get_by_role("link", name="Enabling GPUs").click()
    expect(tab).to_have_url(published + "upstream/cluster.html#Enable_GPUs")

    tab.locator("button.copybtn").click()
    assert tab.evaluate("navigator.clipboard.readText()") == "oc get nodes"
    tab.goto(published + "upstream/search.html?q=ocelot")
    expect(tab.locator("p.search-summary")).to_contain_text("did not match")
    assert "bar.js" not in everything_in(project.root / "_build")


@pytest.mark.needs("chromium")
def test_the_preview_follows_a_writer(project, preview, tab, expect):
    article, bar = tab.locator("article"), tab.get_by_role("complementary", name="docweir preview")
    tab.goto(preview + "upstream/cluster.html#Enable_GPUs")
    expect(article).to_contain_text("Every quokka")
    expect(bar).to_contain_text("No findings")

    bar.get_by_role("link", name="downstream").click()
    expect(article).to_contain_text("ocelot desk")
    expect(tab).to_have_url(preview + "downstream/cluster.html#Enable_GPUs")

    edited = SOURCES["cluster.adoc"] + "\nA wombat, e.g. this one. xref:a<img>b[Link]\n"
    project.write({"cluster.adoc": edited, "<img src=x>.rst": rst("Odd", "See :ref:`x`.")})
    expect(article).to_contain_text("A wombat")
    expect(bar).to_contain_text("cluster.adoc:18:11")
    expect(bar).to_contain_text("<img src=x>.rst:4")
    expect(bar.locator("img")).to_have_count(0)

    for name, broken, message in [
        ("docweir.toml", "variants = [", "not valid TOML"),
        ("conf.py", "1 / 0", "conf.py:1: ZeroDivisionError"),
        ("cluster.adoc", b"caf\xe9", "cluster.adoc:1: not UTF-8"),
    ]:
        project.write({name: broken})
        expect(bar.get_by_role("alert")).to_contain_text(message)
        expect(article).to_contain_text("quokka")
        project.with_variants().write({"conf.py": "", "cluster.adoc": edited})
        expect(bar.get_by_role("alert")).to_have_count(0)

    project.write({"cluster.adoc": "= Cluster\n\nMended.\n"})
    expect(article).to_contain_text("Mended.")
    tab.goto(preview + "upstream/absent.html")
    expect(tab.get_by_role("heading")).to_have_text("Not in upstream")
    expect(bar.get_by_role("link", name="downstream")).to_be_visible()
    assert not (project.root / "_build").exists()


def words(name):
    return "".join(f"{name} paragraph {number}.\n\n" for number in range(60))


LONG = (
    f"= Long\n\n{words('First')}ifdef::downstream[]\n{words('Paid')}endif::[]\n\n"
    f"== Later\n\n{words('Last')}"
)


@pytest.mark.needs("chromium")
def test_the_preview_keeps_the_place_and_explains_what_is_missing(project, preview, tab, expect):
    article, bar = tab.locator("article"), tab.get_by_role("complementary", name="docweir preview")
    place = tab.get_by_text("Last paragraph 20.")
    pages = {f"p{number}.rst": rst(f"Page {number}") for number in range(25)}
    index = rst("Manual", toctree("cluster", "mpi/run", "long", "paid", *pages))
    settings = project.read("docweir.toml").replace(
        "\n\n[variants.down", '\nexclude = ["paid.*"]\n[variants.down'
    )
    project.write(
        {
            **pages,
            "docweir.toml": settings,
            "paid.rst": rst("Paid"),
            "index.rst": index,
            "long.adoc": LONG,
        }
    )
    tab.goto(preview + "upstream/long.html")
    expect(bar).to_contain_text("No findings")
    place.evaluate("p => p.scrollIntoView({behavior: 'instant'})")

    project.write({"long.adoc": LONG.replace("endif::[]", "")})
    expect(article).not_to_contain_text("Later")
    expect(bar).to_contain_text("1 error")
    project.write({"long.adoc": LONG})
    expect(place).to_be_in_viewport()
    bar.get_by_role("link", name="downstream").click()
    expect(article).to_contain_text("Paid paragraph")
    expect(place).to_be_in_viewport()

    tab.locator(".sidebar-scroll").evaluate("s => s.scrollTo({top: 1e6, behavior: 'instant'})")
    last = tab.locator(".sidebar-tree a").last.bounding_box()
    assert last["y"] + last["height"] <= bar.bounding_box()["y"] + 1

    (project.root / "long.adoc").unlink()
    expect(tab.locator("h1")).to_have_text("Deleted")
    expect(bar.get_by_role("listitem")).to_have_text([re.compile("The toctree lists 'long'")])
    project.write({"conf.py": "1 / 0"})
    expect(bar.get_by_role("button")).to_have_text("1 error (stale)")
    expect(bar.get_by_role("alert").locator("p")).to_have_count(1)

    project.write({"conf.py": "", "_build/made.adoc": "Numbat.\n"})
    project.write({"long.adoc": "= Long\n\ninclude::_build/made.adoc[]\n"})
    expect(article).to_contain_text("Numbat")
    expect(bar).to_contain_text("No findings")
    project.write({"_build/made.adoc": "Bilby 7408.\n"})
    expect(article).to_contain_text("Bilby")
    tab.goto(preview + "downstream/search.html?q=7408")
    expect(tab.locator("#search-results a")).to_have_text(["Long"])

    tab.goto(preview + "upstream/paid.html")
    expect(tab.locator("body > p")).to_contain_text("paid.html is only in downstream.")


def test_the_preview_serves_only_its_sites_and_only_as_loopback(preview):
    def status(path, **headers):
        connection = http.client.HTTPConnection(urlsplit(preview).netloc, timeout=60)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    while status("/upstream/") == 503:
        threading.Event().wait(0.1)

    assert [status(path) for path in ("/", "/upstream", "/upstream/")] == [302, 302, 200]
    assert status("/upstream/../doctrees/index.doctree") == 404
    assert status("/upstream/%00") == 404
    assert status("/.docweir/server.py") == 404
    assert status("/upstream/", Host="other.example") == 403


@pytest.mark.parametrize("pause", [0, 0.2, 0.6])
def test_ctrl_c_at_any_moment_ends_the_preview_and_leaves_nothing(project, tmp_path, pause):
    project.with_variants().write(SOURCES)
    (tmp_path / "temporary").mkdir()
    process = subprocess.Popen(
        [*project.COMMAND, "serve", "--port", "0"],
        cwd=project.root,
        env={**os.environ, "TMPDIR": str(tmp_path / "temporary")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )
    process.stdout.readline()
    threading.Event().wait(pause)

    os.killpg(process.pid, signal.SIGINT)  # As a terminal does, to the whole group.
    printed, _ = process.communicate(timeout=60)

    assert (process.returncode, "Traceback" in printed) == (0, False), printed
    assert list((tmp_path / "temporary").iterdir()) == []


def test_a_port_in_use_gets_a_message(project, preview):
    run = project.run("serve", "--port", urlsplit(preview).port)

    assert run.returncode == 2
    assert "--port 0" in run.stderr
