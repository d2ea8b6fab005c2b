"""The MPI pages' commands run as printed, and print what the pages show."""

import re
import shutil

import pytest
import yaml

from open_mpi import GUIDE, SAMPLES, code_blocks, command, outputs, run, shell

pytestmark = pytest.mark.needs("mpicc", "mpirun", "ucx_info")

PAGES = sorted(path.stem for path in GUIDE.glob("mpi/*.rst"))
PASSED = "memory: host, ranks: 2, nodes: 1, wrong values: 0"
ANY_NETWORK = "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any"
# The first is new in Open MPI 6, and ompi_info does not list the second.
UNLISTED_PARAMETERS = {"smsc_accelerator_priority", "opal_common_ofi_provider_include"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The samples, built for a dry run. `app` stands for the reader's program."""
    root = tmp_path_factory.mktemp("mpi")
    shutil.copytree(SAMPLES, root, dirs_exist_ok=True)
    shell("mpicc select_gpu.c -o select_gpu; mpicc pass_buffer.c -o pass_buffer", root)
    shutil.copy(root / "pass_buffer", root / "app")
    return root


def without_infiniband(script):
    return script.replace("--mca pml ucx", ANY_NETWORK)


@pytest.mark.parametrize(
    ("page", "phrase", "index"),
    [
        ("build-cuda", "mpi_built_with_cuda_support", 0),
        ("checking-support", "./check_support", 1),
        ("checking-support", "./pass_buffer", 2),
    ],
)
def test_output_is_real(folder, page, phrase, index):
    assert shell(command(page, phrase), folder).strip() == outputs(page)[index]


def test_extensions_name_rocm_in_a_build_without_it():
    assert outputs("checking-support")[0] in shell("ompi_info")
    assert "accelerator: rocm" not in shell(command("build-rocm", "grep accelerator"))


def test_ranks_get_the_gpus_that_the_page_shows(folder):
    script = command("selecting-a-gpu", "<gpu_count>").replace("<gpu_count>", "2")
    assert sorted(shell(script, folder).splitlines()) == outputs("selecting-a-gpu")[0].splitlines()


def test_ucx_has_the_transports_that_the_page_shows():
    listed = shell(command("rdma", "Transport:")).split()
    # Containers forbid the calls that cma needs.
    assert set(outputs("rdma")[0].split()) - {"cma"} <= set(listed)
    assert "memory types: host" in shell(command("rdma", "memory types"))


def test_distance_setting_has_the_keys_that_the_page_shows():
    keys = re.sub(r":auto", r":[^,]+", outputs("turin")[0])
    assert re.search(f"(?m)^{keys}$", shell(command("turin", "DISTANCE_BW\n")))


def test_perftest_takes_the_options_of_the_page():
    options = command("rdma", "tag_bw").partition("<node_1>")[2].replace("rocm", "host")
    printed = shell(f"UCX_PROTO_INFO=y ucx_perftest -l {options} -n 2 -w 1")
    assert "Final:" in printed


@pytest.mark.parametrize(("phrase", "index"), [("pml ucx ./app", 0), ("btl smcuda,tcp,self", 1)])
def test_transport_without_its_hardware_fails_as_the_page_says(folder, phrase, index):
    # Without mpirun, which at times hangs when its ranks fail as they start.
    parameters = re.findall(r"--mca (\w+) (\S+)", command("transports", phrase))
    variables = {f"OMPI_MCA_{name}": value for name, value in parameters}
    result = run(folder / "app", OMPI_COMM_WORLD_LOCAL_RANK="0", **variables)
    assert result.returncode != 0
    assert outputs("troubleshooting")[index] in result.stderr


@pytest.mark.parametrize("phrase", ["pml_ucx_tls", "coll_ucc_enable", "btl_ofi_mode"])
def test_transport_carries_a_buffer(folder, phrase):
    script = command("transports", phrase)
    if "pml_ucx_tls" not in script:
        script = without_infiniband(script)
    assert shell(script, folder).strip() == PASSED


def test_hostfile_gives_one_rank_for_each_slot(folder):
    hosts = next(text for _, options, text in code_blocks("launching") if "hosts" in options)
    (folder / "hosts").write_text(hosts.splitlines()[0].replace("<node_1>", "localhost")[:-1] + "2")
    script = without_infiniband(command("launching", "--hostfile"))
    printed = shell(f"export LD_LIBRARY_PATH=$PWD\n{script}", folder)
    assert sorted(printed.splitlines()) == outputs("selecting-a-gpu")[0].splitlines()


def test_batch_script_runs_both_programs(folder):
    script = (SAMPLES / "job.sbatch").read_text(encoding="utf-8")
    printed = shell(without_infiniband(script).replace("mpirun", "mpirun -np 2"), folder)
    assert sorted(printed.splitlines()) == [PASSED, *outputs("selecting-a-gpu")[0].splitlines()]


def test_launcher_of_the_mpi_job_uses_the_operators_hostfile(folder):
    job = yaml.safe_load((GUIDE / "samples/cluster/mpi-job.yaml").read_text(encoding="utf-8"))
    (launcher,) = job["spec"]["mpiReplicaSpecs"]["Launcher"]["template"]["spec"]["containers"]
    (folder / "workers").write_text("localhost slots=3\n")
    script = " ".join(launcher["command"] + launcher["args"])
    printed = shell("PATH=$PWD:$PATH " + script.replace("/etc/mpi/hostfile", "workers"), folder)
    assert printed.strip() == PASSED.replace("ranks: 2", "ranks: 3")


def test_open_mpi_knows_every_parameter_that_the_pages_pass():
    text = "".join(path.read_text(encoding="utf-8") for path in GUIDE.glob("mpi/*.rst"))
    named = set(re.findall(r"--mca (\w+)", text))
    known = set(re.findall(r":param:(\w+):", shell("ompi_info --parsable --all")))
    assert named - known == UNLISTED_PARAMETERS


@pytest.mark.parametrize("page", PAGES)
def test_shell_blocks_parse(page):
    blocks = [text for language, _, text in code_blocks(page) if language == "bash"]
    result = run("bash", "-nc", re.sub(r"<(\w+)>", r"\1", "\n".join(blocks)))
    assert (result.returncode, result.stderr) == (0, "")
