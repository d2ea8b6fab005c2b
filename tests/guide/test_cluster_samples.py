"""The guide's YAML parses, and agrees with the hardware table and with itself."""

import base64
import csv
import re
from pathlib import Path

import pytest
import yaml

GUIDE = Path(__file__).parents[2] / "docs_src"
SAMPLES = GUIDE / "samples" / "cluster"
MANIFESTS = sorted(path.name for path in SAMPLES.glob("*.yaml") if "patch" not in path.name)
# The pages name these beside the table: the MI350P and the MI308X.
IDS_OUTSIDE_THE_TABLE = {"Device ID": {"75a8", "74a2", "74a8"}, "VF ID": {"75b8"}}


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
    assert targets == (None if operator == "kmm" else [name])


def test_both_ways_to_detect_gpus_hold_the_same_rules():
    worker = yaml.safe_load(spec("nfd-instance.yaml")["workerConfig"]["configData"])
    assert worker["sources"]["custom"] == spec("nfd-rule.yaml")["rules"]


@pytest.mark.parametrize(("rule", "column"), [("amd-gpu", "Device ID"), ("amd-vgpu", "VF ID")])
def test_detection_matches_the_instinct_ids_of_the_hardware_table(rule, column):
    cells = [row[column] for row in hardware() if row["Model"].startswith("Instinct")]
    in_table = set(re.findall(r"\b[0-9a-f]{4}\b", " ".join(cells)))
    match = detection_rules()[rule]["matchAny"][0]["matchFeatures"][0]["matchExpressions"]
    assert match["vendor"] == {"op": "In", "value": ["1002"]}
    assert set(match["device"]["value"]) == in_table | IDS_OUTSIDE_THE_TABLE[column]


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
