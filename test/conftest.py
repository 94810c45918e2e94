"""Settings for the whole suite.

Nearly all of its time goes to compiling: each new mix of expression, type, layout and rank is a kernel. So tests
share a few types, draw expressions from fixed pools, and check many functions in one kernel. Those that
build the most for what they reach are marked `full_only`.
"""

import os
import sys

import pytest

import tilefire as tl

# pytest has put this folder on the path, where Dask would take the family `sparse` for the package of that name.
sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]

os.environ["SCIPY_ARRAY_API"] = "1"  # scikit-learn's dispatch needs this before SciPy is imported
pytest.register_assert_rewrite("support")

try:
    import hypothesis
except ImportError:
    pass  # The files that need it skip themselves.
else:
    hypothesis.settings.register_profile(
        "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    hypothesis.settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"Device: {tl.default_device().info.name}")


@pytest.fixture(scope="session")
def other_device():
    """A second context on the same hardware."""
    return tl.Device(separate=True)


@pytest.fixture(scope="session")
def cpu():
    """A device that can share host memory: the default one if it can, whose kernels are built already."""
    if tl.default_device().info.is_cpu:
        return tl.default_device()
    if not any(info.is_cpu for info in tl.devices()):
        pytest.skip("there is no CPU device")
    return tl.Device("cpu")
