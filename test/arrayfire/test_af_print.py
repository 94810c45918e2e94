"""Arrays, devices and memory as text."""

import arrayfire as af
import numpy as np
import pytest
from checks import c32, counting, f32, refused, s32
from layer import c, take_text, upload

HOST = f32([[1, -2.5, 3], [40, 5, 0.125]])
ROWS = "[2 3 1 1]\n    1.0000    -2.5000     3.0000 \n   40.0000     5.0000     0.1250 \n\n"


@pytest.mark.parametrize(
    ("host", "by_rows", "expected"),
    [
        (HOST[:, :2], True, "[2 2 1 1]\n    1.0    -2.5 \n   40.0     5.0 \n\n"),
        (HOST[:, :2], False, "[2 2 1 1]\n    1.0    40.0 \n   -2.5     5.0 \n\n"),
        (s32([-7, 8]), True, "[2 1 1 1]\n     -7 \n      8 \n\n"),
        (np.array([2**64 - 1], np.uint64), False, "[1 1 1 1]\n18446744073709551615 \n"),
        (np.array([True, False]), False, "[2 1 1 1]\n      1       0 \n"),
        (np.float16([0.5, 3]), False, "[2 1 1 1]\n    0.5     3.0 \n"),
        (c32([1 - 2j]), False, "[1 1 1 1]\n(1.0,-2.0) \n"),
        (counting(2, 1, 2), False, "[2 1 2 1]\n    1.0     2.0 \n\n    3.0     4.0 \n\n\n"),
        (f32([]), True, "[0 1 1 1]\n<empty>\n"),
    ],
)
def test_arrays_as_text(host, by_rows, expected):
    assert take_text(c.af_array_to_string(b"x", host, 1, by_rows)) == "x\n" + expected


def test_printing_arrays(capfd):
    sample = upload(HOST)
    af.display(sample)
    c.af_print_array(sample)
    assert capfd.readouterr().out == f"sample\n{ROWS}No Name Array\n{ROWS}"
    assert str(sample).endswith(ROWS)
    with refused(af.ERR.ARG, "precision", -1):
        c.af_print_array_gen(b"x", sample, -1)
    assert capfd.readouterr().out == ""


def test_devices(capfd):
    af.info()
    brief, verbose = (take_text(c.af_info_string(flag)).splitlines() for flag in (False, True))
    assert capfd.readouterr().out.splitlines() == brief
    assert "ArrayFire v3.10.0" in brief[0]
    assert [line.split()[0] for line in brief[1:]] == ["[0]", *(f"-{i}-" for i in range(1, af.get_device_count()))]
    assert af.device_info()["device"] in brief[1]
    assert verbose[1].startswith(brief[1] + ", driver ")


def test_memory(capfd):
    x = upload(HOST)
    af.print_mem_info("Title")
    used = af.device_mem_info()["lock"]
    assert used["bytes"] >= x.allocated()
    assert capfd.readouterr().out.startswith(f"Title\nin use: {used['bytes']} bytes in {used['buffers']} buffers\n")
