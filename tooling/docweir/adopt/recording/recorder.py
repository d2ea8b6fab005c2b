"""The program that stands in for Asciidoctor, Antora and Sphinx: `recorder.py PROGRAM ARGUMENT...`.

It reads its options as the real program does, writes the call to a file in `calls/` beside itself,
and makes empty output for the build's later steps. It runs from a temporary folder, once for each
call, so it imports only the standard library.
"""

# ruff: noqa: PTH100, PTH207 (a link keeps its name, and a pattern may be absolute)

import argparse
import glob
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ASCIIDOCTORS = {
    "asciidoctor": "html5",
    "asciidoctorj": "html5",
    "asciidoctor-pdf": "pdf",
    "asciidoctor-epub3": "epub3",
}
PROGRAMS = (*ASCIIDOCTORS, "antora", "sphinx-build")
LAUNCHERS = ("npx", "bundle", "bundler")  # They would fetch or demand the real program.
MARK = "docweir-recorded-"

_HERE = Path(__file__).resolve().parent
_SUFFIXES = {"pdf": ".pdf", "epub3": ".epub", "docbook5": ".xml", "docbook": ".xml"}
_SPHINX_FILES = {"latex": ["Makefile"], "texinfo": ["Makefile"], "linkcheck": ["output.txt"]}
_SITE_FILES = ["index.html", "search.html", "searchindex.js", "objects.inv", ".buildinfo"]
_Call = dict[str, Any]


def _parse(program: str, arguments: list[str], valued: str, flags: str) -> dict[str, list[str]]:
    """Return each option's values by its last spelling, and the other arguments by "rest"."""
    parser = argparse.ArgumentParser(program, add_help=False, allow_abbrev=program != "antora")
    for option in valued.split():
        names = option.split(",")
        parser.add_argument(*names, dest=names[-1], action="append", default=[])
    for option in flags.split():
        names = option.split(",")
        parser.add_argument(*names, dest=names[-1], action="append_const", const="", default=[])
    known, rest = parser.parse_known_args(arguments)
    return vars(known) | {"rest": [word for word in rest if word == "-" or word[:1] != "-"]}


def _last(values: list[str], default: str = "") -> str:
    return values[-1] if values else default


def _new_call(program: str, source: Path, content: bytes, format: str) -> _Call:
    return {
        "id": f"{time.time_ns():020}-{os.urandom(4).hex()}",
        "program": program,
        "source": str(source.parent.resolve() / source.name),
        "digest": hashlib.sha256(content).hexdigest(),
        "format": format,
    }


def _read(file: Path, complaint: str) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        sys.exit(complaint)


def _make(path: Path, text: str | None = None) -> None:
    """Make a file, or without `text` a folder. Outside the copy, replace none and list all."""
    path = path.resolve()
    is_outside = not path.is_relative_to(_HERE.parent)
    new = [own for own in (path, *path.parents) if not own.exists()]
    if is_outside:
        with (_HERE / "outside").open("ab") as log:
            log.write(b"".join(os.fsencode(own) + b"\0" for own in new))
    (path if text is None else path.parent).mkdir(parents=True, exist_ok=True)
    if text is not None and (new or not is_outside):
        path.write_text(text, encoding="utf-8")


def _page(call: _Call) -> str:
    """Return a page with the call's mark, by which its copies are found after the build."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<title>Recorded</title>\n</head>\n'
        f"<body>\n<p>{MARK}{call['id']}</p>\n</body>\n</html>\n"
    )


def _asciidoctor(program: str, arguments: list[str]) -> Iterator[_Call]:
    given = _parse(
        program,
        [word for word in arguments if not re.fullmatch(r"_[\d.]+_", word)],  # A gem's version.
        "--attribute,-a --backend,-b --doctype,-d --out-file,-o --safe-mode,-S --eruby"
        " --template-dir,-T --template-engine,-E --base-dir,-B --source-dir,-R"
        " --destination-dir,-D --load-path,-I --require,-r --failure-level --log-level --theme",
        "--embedded,-e --safe --no-header-footer,-s --section-numbers,-n --quiet,-q --trace"
        " --verbose,-v --warnings,-w --timings,-t --sourcemap --help,-h --version,-V",
    )
    if given["-V"] or given["-h"] or (given["-v"] and not given["rest"]):
        converter = "Asciidoctor PDF 2.3.19 using " if program == "asciidoctor-pdf" else ""
        print(f"{converter}Asciidoctor 2.0.26 [https://asciidoctor.org]")
        return
    if not given["rest"]:
        sys.exit(f"Usage: {program} [OPTION]... FILE...")
    entries = [
        *(f"backend={backend}" for backend in given["-b"]),
        *(f"doctype={doctype}" for doctype in given["-d"]),
        *("sectnums" for _ in given["-n"]),
        *given["-a"],
    ]
    attributes = dict(entry.rstrip().partition("=")[::2] for entry in entries)
    backend = attributes.pop("backend", ASCIIDOCTORS[program])
    for name in (name for word in given["rest"] for name in _expand(word)):
        source = Path(os.path.abspath(name))
        missing = f"asciidoctor: FAILED: input file {name} is missing"
        content = sys.stdin.buffer.read() if name == "-" else _read(source, missing)
        call = _new_call("asciidoctor", source, content, "html" if "html" in backend else backend)
        usual = f".{_volume(content)}" if backend == "manpage" else _SUFFIXES.get(backend, ".html")
        target = _last(given["-o"], "-" if name == "-" else "")
        if target == "-":
            print(_page(call), end="")
        elif target != os.devnull:
            own = source.stem + attributes.get("outfilesuffix", usual)
            output = _output_folder(given, source) / (target or own)
            _make(output, _page(call))
            if "linkcss" in attributes and not attributes.get("stylesheet"):
                _make(output.parent / attributes.get("stylesdir", "") / "asciidoctor.css", "")
            call["output"] = str(output.resolve())
        base = str(Path(_last(given["-B"], str(source.parent))).resolve())
        yield call | {"attributes": attributes, "extensions": given["-r"], "base": base}


def _expand(pattern: str) -> list[str]:
    """Return the files that Ruby's `Dir.glob` finds, or else the name itself."""
    if Path(pattern).is_file():
        return [pattern]
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        each = (pattern.replace(braces[0], choice, 1) for choice in braces[1].split(","))
        return [name for own in each for name in _expand(own) if Path(name).exists()] or [pattern]
    return sorted(glob.glob(pattern, recursive=True)) or [pattern]


def _volume(manpage: bytes) -> str:
    title = re.search(rb"(?m)^= .*\((\w+)\)", manpage)
    return title[1].decode() if title else "1"


def _output_folder(given: dict[str, list[str]], source: Path) -> Path:
    base = Path(_last(given["-B"], "."))
    if not given["-D"]:
        return base if given["-o"] else source.parent
    top = os.path.abspath(_last(given["-R"], str(source.parent)))
    below = source.parent.relative_to(top) if source.is_relative_to(top) else ""
    return base / _last(given["-D"]) / below


def _antora(arguments: list[str]) -> Iterator[_Call]:
    given = _parse(
        "antora",
        arguments,
        "--attribute --cache-dir --extension --generator --git-credentials-path --key --noproxy"
        " --google-analytics-key --html-url-extension-style --http-proxy --https-proxy --log-file"
        " --log-failure-level --log-format --log-level --log-level-format --redirect-facility"
        " --start-page --title --to-dir --ui-bundle-url --url --require,-r",
        "--version,-v --help,-h",
    )
    words = given["rest"][1:] if given["rest"][:1] == ["generate"] else given["rest"]
    if given["-v"] or given["-h"] or words[:1] in (["help"], ["version"]):
        print("@antora/cli: 3.1.14\n@antora/site-generator: 3.1.14")
        return
    if not words:
        sys.exit("antora: missing required argument 'playbook'")
    suffixes = [""] if Path(words[0]).suffix else [".yml", ".json", ".toml"]
    files = [Path(os.path.abspath(words[0] + suffix)) for suffix in suffixes]
    playbook = next(filter(Path.is_file, files), files[0])
    content = _read(playbook, f"antora: playbook file not found at {playbook}")
    text = content.decode("utf-8-sig", "replace")
    call = _new_call("antora", playbook, content, "html")
    named = re.search(r"""(?ms)^\W*output\b.*?\bdir["']? *[:=] *["']?([^\s"',}]+)""", text)
    site = _last(given["--to-dir"], named[1] if named else "./build/site")
    # A path that starts with a dot is from the playbook, and any other from the working folder.
    output = (playbook.parent if re.match(r"\.(/|$)", site) else Path()) / Path(site).expanduser()
    for name in ("index.html", "404.html", "sitemap.xml"):
        _make(output / name, _page(call))
    _make(output / "_")
    for log in set(given["--log-file"]) - {"-", "1", "2", "stdout", "stderr"}:
        _make((playbook.parent if log.startswith("./") else Path()) / log, "")
    pairs = (
        (found[1], found[2] or "")
        for option in given["--attribute"]
        for found in re.finditer(r"""([^=,]+)(?:=(".*?"|'.*?'|[^,]*))?""", option)
    )
    site_keys = {
        "site-title": _last(given["--title"]),
        "site-url": _last(given["--url"], os.environ.get("URL", "")),
    }
    attributes = {name: value for name, value in site_keys.items() if value} | dict(pairs)
    yield call | {"attributes": attributes, "text": text}


def _sphinx(arguments: list[str], python: str) -> Iterator[_Call]:
    given = _parse(
        "sphinx-build",
        arguments,
        "-M --builder,-b --jobs,-j --doctree-dir,-d --conf-dir,-c --define,-D --html-define,-A"
        " --tag,-t --warning-file,-w",
        "-a -E -C -n -v -q -Q -N -W -T -P --isolated --help,-h --version",
    )
    mode = _last(given["-M"])
    if given["--version"] or given["-h"] or mode == "help":
        print("sphinx-build 9.0.0")
        return
    if len(given["rest"]) < 2:
        sys.exit("sphinx-build: error: the following arguments are required: SOURCEDIR, OUTPUTDIR")
    if mode == "clean":
        return
    source, output = (Path(word).resolve() for word in given["rest"][:2])
    if not source.is_dir():
        sys.exit(f"sphinx-build: cannot find source directory ({source})")
    conf = Path(_last(given["-c"], str(source))).resolve() / "conf.py"
    is_isolated = given["-C"] or given["--isolated"]
    content = b"" if is_isolated else _read(conf, f"sphinx-build: there is no {conf}")
    builder = _last(given["-b"], mode or "html")
    builder = {"latexpdf": "latex", "latexpdfja": "latex", "info": "texinfo"}.get(builder, builder)
    call = _new_call("sphinx", source, content, "html" if "html" in builder else builder)
    site = output / builder if mode else output
    _make(site)
    _make(Path(_last(given["-d"], str(output / ("doctrees" if mode else ".doctrees")))))
    for name in _sphinx_files(builder, source, content.decode("utf-8", "replace")):
        _make(site / name, "all all-pdf info:\n" if name == "Makefile" else "")
    for folder in ("_static", "_sources", "_images") if "html" in builder else ():
        _make(site / folder)
    for log in given["-w"]:
        _make(Path(log), "")
    yield call | {
        "attributes": dict.fromkeys(given["-t"], ""),
        "overrides": given["-D"],
        "conf": "" if is_isolated else str(conf),
        "python": python,
    }


def _sphinx_files(builder: str, source: Path, conf: str) -> Iterator[str]:
    """Yield the files that a builder writes, as far as that is known without running conf.py."""
    yield from _SPHINX_FILES.get(builder, ())
    project = re.search(r"""(?m)^project *= *u?["'](.+?)["']""", conf)
    name = re.sub(r"[^\w-]", "", project[1]) if project else "sphinx"
    if builder == "epub":
        yield f"{name}.epub"
    elif builder == "latex":
        for stem in re.findall(r"""["']([\w.-]+)\.tex["']""", conf) or [name.lower()]:
            yield from (f"{stem}.tex", f"{stem}.pdf")
    elif builder == "man":
        pages = re.findall(r"""\([^,()]+,\s*["']([\w.-]+)["'],[^()]*?,\s*(\d),?\s*\)""", conf)
        yield from map(".".join, pages or [(name.lower(), "1")])
    elif "html" in builder:
        yield from _SITE_FILES
        for file in (*source.glob("**/*.rst"), *source.glob("**/*.md")):
            page = file.relative_to(source).with_suffix("")
            if builder != "singlehtml" and not any(part[0] in "._" for part in page.parts):
                is_folder = builder == "dirhtml" and page.name != "index"
                yield f"{page}/index.html" if is_folder else f"{page}.html"


def _real(program: str) -> str | None:
    """Return the program that PATH would give without the recorders."""
    folders = [f for f in os.get_exec_path() if Path(f).resolve() != _HERE / "bin"]
    return shutil.which(program, path=os.pathsep.join(folders))


def _launched(launcher: str, arguments: list[str]) -> list[str] | None:
    """Return the command line of a recorded program that `npx` or `bundle exec` is to start."""
    if launcher != "npx" and arguments[:1] != ["exec"]:
        return None
    for index in range(launcher != "npx", len(arguments)):
        word = arguments[index]
        if word[:1] != "-" and not (index and arguments[index - 1] in ("-p", "--package")):
            name = re.sub(r"(?<=.)@.*", "", word).replace("@antora/cli", "antora")
            rest = [own for own in arguments[index + 1 :] if own != "--"]
            return [name, *rest] if name in PROGRAMS else None
    return None


def main(program: str, *given: str) -> int:
    arguments = list(given)
    if program in LAUNCHERS:
        if launched := _launched(program, arguments):
            return main(*launched)
        if real := _real(program):
            return subprocess.call([real, *arguments])
        print(f"{program}: command not found", file=sys.stderr)
        return 127
    if program == "antora":
        calls = _antora(arguments)
    elif program == "sphinx-build":
        calls = _sphinx(arguments, os.environ.get("DOCWEIR_RECORDED_BY") or _real(program) or "")
    else:
        calls = _asciidoctor(program, arguments)
    for call in calls:
        # A file for each call, because builds run in parallel.
        unfinished = _HERE / "calls" / call["id"]
        unfinished.write_text(json.dumps(call), encoding="ascii")
        unfinished.rename(unfinished.with_suffix(".json"))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except OSError as error:
        sys.exit(f"{sys.argv[1]}: {error}")
