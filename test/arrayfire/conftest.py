"""Two checks on the whole suite: no test leaves device memory behind, and no function goes untested.

The `arrayfire` package finds the libraries through LD_LIBRARY_PATH. Nearly all of the time goes to compiling
kernels, so tests share f32 and a few dims, and read many elementwise results through one kernel.
"""

import gc
import os
import sys
from pathlib import Path

import pytest
from declared import FUNCTIONS

# The arrayfire package imports these if they are installed, and their warnings would fail every test.
sys.modules.update(dict.fromkeys(["numba", "pycuda"]))

pytest.register_assert_rewrite("checks")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    # Not at the top, where the process that only hands out tests would open a device too.
    from checks import buffers_in_use
    from layer import called

    before = buffers_in_use()
    called.clear()
    result = yield
    item.user_properties.append(("called", [] if item.get_closest_marker("sweep") else sorted(called)))
    if buffers_in_use() > before:
        gc.collect()
    assert buffers_in_use() <= before, "the test's arrays are gone, and some of their buffers are not"
    return result


class Census:
    """Gathers the functions that succeeded in passing tests. Reports carry them, so they arrive from any worker."""

    def __init__(self):
        self.uncalled = set(FUNCTIONS)
        self.unseen_files = {path.name for path in Path(__file__).parent.glob("test_*.py")}
        self.verdict = None

    def pytest_runtest_logreport(self, report):
        self.unseen_files.discard(Path(report.fspath).name)
        if report.when == "call" and report.passed:
            self.uncalled -= set(dict(report.user_properties).get("called", ()))

    def pytest_sessionfinish(self, session):
        options = session.config.option
        is_partial = options.keyword or options.markexpr or options.deselect or "::" in "".join(session.config.args)
        self.verdict = f"{len(FUNCTIONS) - len(self.uncalled)} of {len(FUNCTIONS)} ArrayFire functions were tested"
        is_quick = os.environ.get("TILEFIRE_TEST_FULL") != "1"
        if is_quick or is_partial or self.unseen_files or session.exitstatus != pytest.ExitCode.OK:
            self.verdict += "; only a whole, full run that passes must reach them all"
        elif self.uncalled:
            self.verdict += f"; FAILED, since no test calls {', '.join(sorted(self.uncalled))}"
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line(self.verdict)


def pytest_configure(config):
    config.addinivalue_line("markers", "sweep: checks no values, so its calls do not count as tests of the functions")
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Census())
