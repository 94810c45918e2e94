"""The ways in which the runner of the tests must fail."""

import pytest
from run import BUDGET, SOME_RAN, Outcome, Part, report, run


@pytest.mark.parametrize(
    ("language", "script", "passes"),
    [
        ("C", "true", True),
        ("C", "exit 5", False),
        ("C", "kill -SEGV $$", False),
        ("C", "echo '==1==ERROR: LeakSanitizer: detected memory leaks'", False),
        ("C", "printf 'Invalid read\\n\\tKernel: map\\n'", False),
        ("Python", "exit 1", False),
        ("Python", "exit 5", True),  # a filter may match nothing in some of the families
    ],
)
def test_what_fails_a_part(tmp_path, language, script, passes):
    assert run(Part("io", language, ["/bin/sh", "-c", script], {}), tmp_path, counts_builds=False).passed == passes


def test_skipped_tests_did_not_run():
    lines = ["Tested: 0 | Passing: 0", "3 skipped in 0.1s", "Tested: 10 | Passing: 10", "20 passed, 1 skipped"]
    assert [bool(SOME_RAN.search(line)) for line in lines] == [False, False, True, True]


def test_a_family_over_its_budget_fails_and_names_the_tests(capsys):
    def building(count):
        return [Outcome(Part("io", "C", [], {}), True, "", 0, {str(number): "io/costly" for number in range(count)})]

    assert report("io", building(BUDGET["io"]), has_budget=True)
    assert not report("io", building(BUDGET["io"] + 1), has_budget=True)
    assert "io/costly" in capsys.readouterr().out
