from pathlib import Path

import numpy as np
import pytest

import pickwise

ROOT = Path(__file__).parents[3]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def shared():
    if not (ROOT.parent / "shared").is_dir():
        pytest.skip("there is no ../shared")
    return ROOT.parent / "shared"


@pytest.fixture
def camera():
    """At a depth of 10, a unit is 50 pixels."""
    return pickwise.Camera((0, 0, 0), (0, 0, -1), up=(0, 1, 0), size=(2000, 1000), fov=90)


@pytest.fixture
def swarm():
    return np.random.default_rng(1).uniform((-5, -5, -20), (5, 5, -10), (5000, 3))


@pytest.fixture
def square():
    return pickwise.Mesh([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], [(0, 1, 2), (0, 2, 3)])
