"""The guide's YAML parses, and agrees with the hardware table and with itself."""

import base64
import csv
import json
import re
from pathlib import Path

import pytest
import yaml

GUIDE = Path(__file__).parents[2] / "docs_src"
SAMPLES = GUIDE / "samples" / "cluster"
PATCHES = sorted(path.name for path in SAMPLES.glob("*-patch.yaml"))
MANIFESTS = sorted({path.name for path in SAMPLES.glob("*.yaml")} - {*PATCHES, "image-set.yaml"})


def documents(name):
    return list(yaml.safe_load_all((SAMPLES / name).read_text(encoding="utf-8")))


def spec(name):
    return documents(name)[0]["spec"]


def hardware():
    with (GUIDE / "data" / "amd-gpus.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def detection_rules():
    return {rule["name"]: rule for rule in spec("nfd-rule.yaml")["rules"]}


@pytest.mark.parametrize("name", MANIFESTS)
def test_manifest_is_complete(name):
    resources = documents(name)
    assert resources
    for resource in resources:
        assert resource["apiVersion"]
        assert resource["kind"]
        # An unquoted {attribute} would parse as a mapping.
        assert isinstance(resource["metadata"]["name"], str)
        assert isinstance(resource["metadata"].get("namespace", ""), str)


@pytest.mark.parametrize("operator", ["nfd", "kmm", "amd-gpu"])
def test_operator_lives_in_the_namespace_that_its_file_creates(operator):
    namespace, group, subscription = documents(f"{operator}-operator.yaml")
    name = namespace["metadata"]["name"]
    assert group["metadata"]["namespace"] == subscription["metadata"]["namespace"] == name
    targets = group.get("spec", {}).get("targetNamespaces")
    # The other two install only for all namespaces.
    assert targets == ([name] if operator == "nfd" else None)


def test_both_ways_to_detect_gpus_hold_the_same_rules():
    worker = yaml.safe_load(spec("nfd-instance.yaml")["workerConfig"]["configData"])
    assert worker["sources"]["custom"] == spec("nfd-rule.yaml")["rules"]


@pytest.mark.parametrize(("rule", "column"), [("amd-gpu", "Device ID"), ("amd-vgpu", "VF ID")])
def test_detection_matches_the_instinct_ids_of_the_hardware_table(rule, column):
    cells = [row[column] for row in hardware() if row["Model"].startswith("Instinct")]
    in_table = set(re.findall(r"\b[0-9a-f]{4}\b", " ".join(cells)))
    match = detection_rules()[rule]["matchAny"][0]["matchFeatures"][0]["matchExpressions"]
    assert match["vendor"] == {"op": "In", "value": ["1002"]}
    assert set(match["device"]["value"]) == in_table


def test_selectors_use_the_label_that_detection_sets():
    label = detection_rules()["amd-gpu"]["labels"]
    assert spec("device-config.yaml")["selector"] == label
    assert spec("hardware-profile.yaml")["scheduling"]["node"]["nodeSelector"] == label


def test_machine_config_writes_the_line_that_its_callout_promises():
    (file,) = spec("block-inbox-driver.yaml")["config"]["storage"]["files"]
    encoded = file["contents"]["source"].removeprefix("data:text/plain;base64,")
    assert base64.b64decode(encoded) == b"blacklist amdgpu\n"


def test_metrics_patch_changes_only_the_exporter():
    assert list(spec("metrics-patch.yaml")) == ["metricsExporter"]


def test_every_hardware_row_has_every_column():
    rows = hardware()
    assert rows
    for row in rows:
        assert None not in row
        assert row["Listed"] in ("yes", "no")


def test_every_part_that_the_guide_enables_tolerates_the_taint():
    parts = {part for name in ["device-config.yaml", *PATCHES] for part in spec(name)}
    tolerations = spec("tolerations-patch.yaml")
    assert set(tolerations) == parts - {"selector"}
    page = (GUIDE / "modules/reserving-gpu-nodes.adoc").read_text(encoding="utf-8")
    for fields in tolerations.values():
        for (toleration,) in fields.values():
            assert f"{toleration['key']}=present:{toleration['effect']}" in page


def test_partition_profiles_are_the_ones_that_the_patch_and_the_table_name():
    (config_map,) = documents("partition-profiles.yaml")
    manager = spec("partition-patch.yaml")["configManager"]
    assert manager["config"]["name"] == config_map["metadata"]["name"]
    page = (GUIDE / "modules/partition-modes.adoc").read_text(encoding="utf-8")
    profiles = json.loads(config_map["data"]["config.json"])["gpu-config-profiles"]
    assert len(profiles) == 2
    for name, profile in profiles.items():
        (modes,) = profile["profiles"]
        assert f"|`{name}`\n|`{modes['computePartition']}`\n|`{modes['memoryPartition']}`" in page


def test_mirror_holds_the_operators_and_the_images_that_the_samples_name():
    (image_set,) = documents("image-set.yaml")
    mirror = image_set["mirror"]
    packages = [package["name"] for entry in mirror["operators"] for package in entry["packages"]]
    files = [f"{operator}-operator.yaml" for operator in ("nfd", "kmm", "amd-gpu")]
    assert packages == [documents(name)[2]["spec"]["name"] for name in files]
    images = {
        spec("metrics-patch.yaml")["metricsExporter"]["image"],
        spec("partition-patch.yaml")["configManager"]["image"],
        spec("test-pod.yaml")["containers"][0]["image"],
    }
    assert images <= {image["name"] for image in mirror["additionalImages"]}


def test_mpi_job_fits_its_image():
    job = spec("mpi-job.yaml")
    image = (GUIDE / "samples/mpi/Containerfile").read_text(encoding="utf-8")
    assert f"HostKey {job['sshAuthMountPath']}/id_rsa" in image
    launcher, worker = (replica["template"]["spec"] for replica in job["mpiReplicaSpecs"].values())
    for pod in (launcher, worker):
        assert f"useradd --uid {pod['securityContext']['runAsUser']} " in image
    assert f"-o /usr/local/bin/{launcher['containers'][0]['args'][-1]}\n" in image
    assert worker["containers"][0]["resources"]["limits"] == {"amd.com/gpu": job["slotsPerWorker"]}
