import importlib
import random
import re
import sys
from pathlib import Path

import pytest

from rolebridge.resources.confidence import probability

ROOT = Path(__file__).resolve().parent.parent
NAMES = sorted(path.stem for path in (ROOT / "scripts").glob("*.py"))


@pytest.fixture(scope="module")
def empty_folder(tmp_path_factory):
    """It stands for the data and the work folder, while the scripts can be imported."""
    folder = tmp_path_factory.mktemp("scripts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLEBRIDGE_DATA", str(folder / "data"))
        patch.setenv("ROLEBRIDGE_WORK", str(folder / "work"))
        patch.syspath_prepend(ROOT / "scripts")
        yield folder
    for name in NAMES:
        sys.modules.pop(name, None)


@pytest.mark.parametrize("name", NAMES)
def test_importing_a_script_needs_no_data_and_writes_nothing(name, empty_folder):
    module = importlib.import_module(name)
    assert Path(module.__file__).parent == ROOT / "scripts"
    assert list(empty_folder.iterdir()) == []


def test_the_manual_lists_exactly_the_scripts_that_can_be_run(empty_folder):
    listed = re.findall(r"^\| `(\w+)\.py", (ROOT / "docs" / "training.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(listed) == {name for name in NAMES if hasattr(importlib.import_module(name), "main")}


def test_the_benchmark_s_stages_are_functions_of_the_package(empty_folder):
    for stage, owner, name in importlib.import_module("benchmark").STAGES:
        assert callable(getattr(owner, name, None)), stage


def test_the_fit_recovers_known_weights_and_is_calibrated(empty_folder):
    logistic = importlib.import_module("logistic")
    generator, examples = random.Random(0), []
    for _ in range(3000):
        own, added = generator.gauss(0, 1), generator.gauss(0, 1)
        right = generator.random() < probability(0.5 + 1.5 * own)
        examples.append(logistic.Example(({"bias": 1.0, "own": own}, {"idle": added}), right))
    model = logistic.fit(examples)
    assert model.weights == pytest.approx({"bias": 0.5, "own": 1.5, "idle": 0.0}, abs=0.15)
    assert logistic.calibration_error(logistic.outcomes(model, examples)) < 0.03
    assert logistic.calibration_error([(0.9, example.right) for example in examples]) > 0.25
