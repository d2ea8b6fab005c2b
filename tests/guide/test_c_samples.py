"""The guide's C compiles without a warning against real Open MPI, and does what its page says."""

import re

import pytest

from open_mpi import SAMPLES, run

pytestmark = pytest.mark.needs("mpicc", "mpirun")

# Stands in for a GPU runtime, which CI lacks. It reports calls, so that their order shows.
FAKE_RUNTIME = """
enum {{ {api}Success, {api}Failure }};
static inline int {api}GetDeviceCount(int *count) {{ *count = {count}; return {api}Success; }}
static int {api}SetDevice(int gpu) {{
    int started;
    MPI_Initialized(&started);
    printf("selected %d %s MPI_Init\\n", gpu, started ? "after" : "before");
    return {api}Success;
}}
"""
# Device memory for pass_buffer.c. {damage} runs after each copy.
FAKE_MEMORY = """
enum {{ {api}MemcpyDefault }};
static int {api}DeviceSynchronize(void) {{ return {api}Success; }}
static int {api}Malloc(void **p, size_t size) {{ return !(*p = malloc(size)); }}
static int {api}Memcpy(void *to, const void *from, size_t size, int kind) {{
    memcpy(to, from, size);
    {damage};
    return kind;
}}
"""
HEADERS = {"cuda": "cuda_runtime_api.h", "hip": "hip/hip_runtime_api.h"}


def compiled(name, folder, *options):
    program = folder / "program"
    warnings = ["-std=c99", "-Wall", "-Wextra", "-Werror"]
    result = run("mpicc", *warnings, *options, SAMPLES / name, "-o", program)
    assert result.returncode == 0, result.stderr
    return program


def with_fake_runtime(folder, api, count, name="select_gpu.c", more=""):
    header = folder / HEADERS[api]
    header.parent.mkdir(exist_ok=True)
    header.write_text(FAKE_RUNTIME.format(api=api, count=count) + more)
    return compiled(name, folder, f"-DUSE_{api.upper()}", f"-I{folder}")


def launch(program, ranks):
    return run("mpirun", "-np", str(ranks), program)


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


@pytest.mark.parametrize(
    ("variables", "gpu"),
    [({"SLURM_LOCALID": "1"}, 1), ({"SLURM_LOCALID": "1", "OMPI_COMM_WORLD_LOCAL_RANK": "2"}, 2)],
)
def test_local_rank_comes_from_mpirun_or_else_from_srun(tmp_path, variables, gpu):
    result = run(with_fake_runtime(tmp_path, "hip", count=4), **variables)
    assert f"uses GPU {gpu} of 4" in result.stdout, result.stderr


def buffer_program(folder, api, damage="", *, aware=True):
    more = FAKE_MEMORY.format(api=api, damage=damage)
    if aware:
        more += "#define MPIX_Query_cuda_support() 1\n#define MPIX_Query_rocm_support() 1\n"
    return with_fake_runtime(folder, api, 2, "pass_buffer.c", more)


@pytest.mark.parametrize(("api", "memory"), [("cuda", "CUDA"), ("hip", "ROCm")])
def test_buffers_go_round_the_ring(tmp_path, api, memory):
    lines = printed(buffer_program(tmp_path, api), 3)
    assert f"memory: {memory}, ranks: 3, nodes: 1, wrong values: 0" in lines


def test_damaged_buffer_fails_the_job(tmp_path):
    result = launch(buffer_program(tmp_path, "hip", "((int *) to)[7] += 1"), 2)
    assert result.returncode != 0
    assert "wrong values: 2" in result.stdout


def test_library_without_rocm_is_refused(tmp_path):
    result = launch(buffer_program(tmp_path, "hip", aware=False), 1)
    assert result.returncode != 0
    assert "this Open MPI cannot use ROCm memory here" in result.stderr
