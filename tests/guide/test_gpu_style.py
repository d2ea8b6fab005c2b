"""The GPU style reports the same text under docweir and under Vale, and spares look-alikes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

STYLE = Path(__file__).parents[2] / "lint_rules" / "GPU"
RULES = sorted(path.stem for path in STYLE.glob("*.yml"))
LINES = 10

# Each paragraph, the one rule that reports it, and the paragraph after --fix.
SLIPS = [
    ("Install rocm first.", "ROCm", "Install ROCm first."),
    ("A Rocm-aware build.", "ROCm", "A ROCm-aware build."),
    ("A rocm-aware build.", "ROCm", "A ROCm-aware build."),
    ("A ROCm aware build.", "Aware", "A ROCm-aware build."),
    ("A Cuda-aware build.", "Aware", "A CUDA-aware build."),
    ("Use GPU aware MPI.", "Aware", "Use GPU-aware MPI."),
    ("Build Open-MPI now.", "OpenMPI", "Build Open MPI now."),
    ("Build openmpi now.", "OpenMPI", "Build Open MPI now."),
    ("Buy an MI 300X.", "Models", "Buy an MI300X."),
    ("Buy an MI300-X.", "Models", "Buy an MI300X."),
    ("Buy an mi250x.", "Models", "Buy an MI250X."),
    ("Buy an Mi210.", "Models", "Buy an MI210."),
    ("It needs Libfabric.", "Libfabric", "It needs libfabric."),
    ("It needs libfabrics.", "Libfabric", "It needs libfabric."),
    ("Tune MiOpen.", "Names", "Tune MIOpen."),
    ("Rent a dl1.24xlarge for AMD GPUs.", "DL1", None),
    ("Set `opal_cuda_verbose` to 10.", "StaleParameters", None),
    ("mpiexec -n 2 \\\n  --mca btl self,smcuda app", "Smcuda", None),
]
LOOKALIKES = [
    "ROCm, Open MPI, OpenMP, libfabric, MI300X, MI300A, MI250 and MI250X are right.",
    "Look in /opt/rocm, at rocm.docs.amd.com, or in the rocm-terminal image.",
    "Pass --with-rocm, set ROCM_PATH, and run rocminfo.",
    "The `rocm` component and the `openmpi` package are code.",
    "Install openmpi-bin from open-mpi.org.",
    "Make CUDA aware of the device.",
    "Libfabric moves messages. Libfabric needs a provider.",
    "EC2 DL1 instances have Intel Gaudi accelerators.",
    "For Gaudi, use DL1.",
    "Turin GPU nodes have EPYC CPUs.",
    "mpirun --mca btl smcuda,self \\\n  --mca pml ob1 app",
    "mpirun --mca btl ^smcuda app",
    "kind: OperatorGroup\nmetadata:\n  name: nfd\nspec:\n  targetNamespaces: [nfd]",
    "kind: OperatorGroup\nmetadata:\n  name: amd-gpu\n---\nspec:\n  targetNamespaces: [nfd]",
]


def documentation(rule):
    lines = (STYLE / f"{rule}.yml").read_text(encoding="utf-8").splitlines()
    return yaml.safe_load("\n".join(line[3:] for line in lines if line.startswith("#|")))


def all_slips():
    examples = [(documentation(rule)["bad"], rule) for rule in RULES]
    return examples + [(text, rule) for text, rule, _ in SLIPS]


def all_good_text():
    fixed = [fixed for _, _, fixed in SLIPS if fixed]
    return [documentation(rule)["good"] for rule in RULES] + fixed + LOOKALIKES


def page(paragraphs):
    """Each paragraph starts at a multiple of `LINES`, so that a line tells whose it is."""
    return "".join(text + "\n" * (LINES - text.count("\n")) for text in paragraphs)


def under_docweir(project, paragraphs):
    project.write({"docweir.toml": 'styles = ["GPU"]\n', "page.adoc": page(paragraphs)})
    return {((found.line - 1) // LINES, found.rule) for found in project.lint("GPU")}


def under_vale(project, paragraphs):
    shutil.copytree(STYLE, project.root / "styles" / "GPU")
    settings = "StylesPath = styles\n[*.md]\nBasedOnStyles = GPU\n"
    project.write({".vale.ini": settings, "page.md": page(paragraphs)})
    command = ["vale", "--no-global", "--no-exit", "--output", "JSON", "page.md"]
    result = subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=True)
    alerts = json.loads(result.stdout).get("page.md", [])
    return {((alert["Line"] - 1) // LINES, alert["Check"]) for alert in alerts}


LINTERS = [under_docweir, pytest.param(under_vale, marks=pytest.mark.needs("vale"))]


@pytest.mark.parametrize("lint", LINTERS)
def test_each_slip_is_reported_by_its_own_rule_alone(project, lint):
    slips = all_slips()
    expected = {(index, f"GPU.{rule}") for index, (_, rule) in enumerate(slips)}
    assert lint(project, [text for text, _ in slips]) == expected


@pytest.mark.parametrize("lint", LINTERS)
def test_good_text_is_quiet(project, lint):
    assert lint(project, all_good_text()) == set()


def test_spellings_are_fixed(project):
    before, after = zip(*((text, fixed) for text, _, fixed in SLIPS if fixed), strict=True)
    project.write({"docweir.toml": 'styles = ["GPU"]\n', "page.adoc": page(before)})
    assert project.findings("--fix") == []
    assert project.read("page.adoc") == page(after)


@pytest.mark.parametrize("rule", RULES)
def test_rule_gives_its_reason(rule):
    assert yaml.safe_load((STYLE / f"{rule}.yml").read_text(encoding="utf-8"))["description"]
