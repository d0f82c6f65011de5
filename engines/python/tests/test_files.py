"""Files, the command, and the manual."""

import doctest
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pickwise

COMMAND = Path(sys.executable).with_name("pickwise")
WELLS = "name,x,y,z,depth,rank\nA,0,0,1,2.5,1\n=B,2,1,9,3,2\nC,4,1,9,,3\n"


def test_fields_follow_their_rows_through_an_index_and_a_selection(tmp_path):
    (file := tmp_path / "wells.csv").write_text(WELLS)
    pickwise.save_index([file], tmp_path / "wells.pwi")
    for scene in map(pickwise.load, [file, tmp_path / "wells.pwi"]):
        fields = scene.fields()
        assert fields["name"].tolist() == ["A", "=B", "C"] and fields["rank"].dtype == np.int64
        np.testing.assert_array_equal(fields["depth"], [2.5, 3, np.nan])
        scene.write(tmp_path / "deep.ply", fields["rank"] > 1)
        assert pickwise.load(tmp_path / "deep.ply").cloud().points().tolist() == [[2, 1, 9], [4, 1, 9]]
        with pytest.raises((ValueError, OSError), match="wells.csv"):
            scene.write(file, [0])
    assert file.read_text() == WELLS


def test_a_cloud_is_saved_and_opened(tmp_path, swarm):
    pickwise.Cloud(swarm).save(tmp_path / "swarm.pwi")
    scene = pickwise.load(tmp_path / "swarm.pwi")
    np.testing.assert_array_equal(scene.cloud().points(), pickwise.Cloud(swarm).points())
    assert scene.fields() == {}


def test_real_files_open_with_their_fields_names_and_warnings(shared):
    scan = pickwise.load(shared / "data/clouds/lone_star.laz")
    record = subprocess.run(
        [COMMAND, "pick", "--json", shared / "data/clouds/lone_star.laz"], capture_output=True, check=False
    )
    hit = json.loads(record.stdout)["hits"][0]
    assert scan.fields()["intensity"][hit["index"]] == hit["fields"]["intensity"]
    house = pickwise.load(shared / "data/levels/duplex_apartment.glb")
    assert house.pick_ray((4, 30, 9), (0, -1, 0)).name.startswith("Ifc")
    with pytest.warns(UserWarning, match="degrees"):
        pickwise.load(next(shared.glob("data/**/epsg_4326.las")))


def test_the_shared_cases_hold_through_the_wheels_command(shared):
    cases = sorted((shared / "cases").glob("*.json"))
    run = subprocess.run([shared / "cases/check", COMMAND, *cases], capture_output=True, text=True, check=False)
    assert run.returncode == 0 and len(cases) > 3, run.stdout + run.stderr


def test_the_command_fails_with_its_status():
    run = subprocess.run([COMMAND, "info", "nowhere.laz"], capture_output=True, text=True, check=False)
    assert run.returncode == 1 and "nowhere.laz" in run.stderr


def test_the_samples_in_the_manual_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wells.csv").write_text(WELLS)
    page = (root / "docs/python.md").read_text().replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert result.failed == 0 and result.attempted > 30
