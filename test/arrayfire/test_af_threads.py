"""Threads that share arrays, and threads that each have a device. ctypes lets them into the library together."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import arrayfire as af
import pytest
from checks import SPAN, assert_same, counting, full_only, lazy, refused, sequences
from layer import c, upload

HOST = counting(5, 4)
TOO_FEW_DEVICES = 77


def together(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


def write_to_own_handle(x):
    own = af.Array(x)
    c.af_assign_seq(own, own, *sequences(SPAN, SPAN), -HOST)
    assert_same(own, -HOST)


def use_together(x):
    together(
        lambda: af.eval(x),
        lambda: assert_same(x, HOST),
        lambda: assert_same(x + x, 2 * HOST),
        lambda: assert_same(af.sum(x, 0), HOST.sum(0, keepdims=True)),
        lambda: assert_same(x[:, 1:], HOST[:, 1:]),
        lambda: write_to_own_handle(x),
    )
    assert_same(x, HOST)


@full_only
def test_threads_share_an_unevaluated_array():
    for _ in range(100):
        use_together(lazy(HOST))


def use_two_devices():
    first = upload(HOST)

    def on_the_second():
        assert af.get_device() == 0
        af.set_device(1)
        x = upload(HOST)
        assert (af.get_device(), c.af_get_device_id(x), c.af_get_device_id(first + first)) == (1, 1, 0)
        return x, c.afcl_get_device_id()

    with ThreadPoolExecutor(1) as pool:
        second, device = pool.submit(on_the_second).result()
        assert (af.get_device(), c.af_get_device_id(upload(HOST)), pool.submit(af.get_device).result()) == (0, 0, 1)
    assert device != c.afcl_get_device_id()
    assert_same(second + second, 2 * HOST)
    with refused(af.ERR.DEVICE, "different devices"):
        c.af_add(first, second, False)
    c.afcl_set_device_id(device)
    assert af.get_device() == 1


def test_each_thread_has_an_active_device():
    environment = os.environ | {"POCL_DEVICES": "pthread pthread"}
    done = subprocess.run(
        [sys.executable, "-B", __file__], env=environment, capture_output=True, text=True, timeout=300
    )
    if done.returncode == TOO_FEW_DEVICES:
        pytest.skip("there is one device, and no PoCL to make a second")
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    sys.exit(use_two_devices() if af.get_device_count() > 1 else TOO_FEW_DEVICES)
