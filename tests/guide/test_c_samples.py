"""The guide's C compiles without a warning against real Open MPI, and does what its page says."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("mpicc", "mpirun")

SAMPLES = Path(__file__).parents[2] / "docs_src" / "samples" / "mpi"
ENVIRONMENT = {
    # conda-forge's mpicc calls a compiler that its package does not install.
    "OMPI_CC": shutil.which("cc") or "gcc",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",  # Shared memory, by the name that Open MPI 4 and 5 both know.
    # Open MPI 4 looks for ssh even when every rank is local.
    "OMPI_MCA_plm_rsh_agent": "sh",
    **os.environ,
}
# Stands in for a GPU runtime, which CI lacks. It reports calls, so that their order shows.
FAKE_RUNTIME = """
enum {{ {api}Success, {api}Failure }};
static int {api}GetDeviceCount(int *count) {{ *count = {count}; return {api}Success; }}
static int {api}SetDevice(int gpu) {{
    int started;
    MPI_Initialized(&started);
    printf("selected %d %s MPI_Init\\n", gpu, started ? "after" : "before");
    return {api}Success;
}}
"""
HEADERS = {"cuda": "cuda_runtime_api.h", "hip": "hip/hip_runtime_api.h"}


def run(*command):
    return subprocess.run(
        command, env=ENVIRONMENT, capture_output=True, text=True, timeout=120, check=False
    )


def compiled(name, folder, *options):
    program = folder / "program"
    warnings = ["-std=c99", "-Wall", "-Wextra", "-Werror"]
    result = run("mpicc", *warnings, *options, SAMPLES / name, "-o", program)
    assert result.returncode == 0, result.stderr
    return program


def with_fake_runtime(folder, api, count):
    header = folder / HEADERS[api]
    header.parent.mkdir(exist_ok=True)
    header.write_text(FAKE_RUNTIME.format(api=api, count=count))
    return compiled("select_gpu.c", folder, f"-DUSE_{api.upper()}", f"-I{folder}")


def launch(program, ranks):
    return run("mpirun", "--oversubscribe", "-np", str(ranks), program)


def printed(program, ranks):
    result = launch(program, ranks)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def choices(program, ranks):
    # Open MPI need not hand out local ranks in the order of the ranks.
    return sorted(re.sub(r"^rank \d+ ", "", line) for line in printed(program, ranks))


def test_support_check_gives_one_of_the_pairs_of_answers_that_its_page_explains(tmp_path):
    lines = printed(compiled("check_support.c", tmp_path), 1)
    answers = dict(line.split(": ") for line in lines)
    explained = [("yes", "yes"), ("yes", "no"), ("no", "no"), ("unknown", "unknown")]
    for gpu in ("CUDA", "ROCm"):
        assert (answers[f"{gpu} at compile time"], answers[f"{gpu} at run time"]) in explained
    assert answers["CUDA at run time"] != "unknown"


def test_dry_run_shares_gpus_when_ranks_outnumber_them(tmp_path):
    assert choices(compiled("select_gpu.c", tmp_path), 3) == [
        "uses GPU 0 of 2",
        "uses GPU 0 of 2",
        "uses GPU 1 of 2",
    ]


@pytest.mark.parametrize("api", HEADERS)
def test_gpu_is_selected_before_mpi_starts(tmp_path, api):
    assert choices(with_fake_runtime(tmp_path, api, count=4), 2) == [
        "selected 0 before MPI_Init",
        "selected 1 before MPI_Init",
        "uses GPU 0 of 4",
        "uses GPU 1 of 4",
    ]


def test_node_without_a_gpu_gets_a_message(tmp_path):
    result = launch(with_fake_runtime(tmp_path, "hip", count=0), 1)
    assert result.returncode != 0
    assert "no GPU is visible" in result.stderr
