"""Forks and Ctrl-C, each in an interpreter of its own."""

import signal
import subprocess
import sys

from support import full_only, run_python

POOL = """
import multiprocessing, tilefire as tl
def total(x):
    return (1 + x).sum()
x = tl.asarray([1, 2])
with multiprocessing.get_context("fork").Pool(1) as pool:
    for task in (x, x[0]):
        try:
            pool.apply_async(total, [task]).get(60)
        except RuntimeError as error:
            print(error)
    try:
        pool.apply_async(max, [[x]]).get(60)
    except multiprocessing.pool.MaybeEncodingError as error:
        print(str(error).split("Reason")[1])
"""


def test_a_forked_workers_error_reaches_the_parent():
    result = run_python("-W", "ignore", "-c", POOL)
    assert result.stdout.count("child of a fork") == 3, result.stderr


SEEDS = """
import os, tilefire as tl
unseeded, seeded = tl.random.default_rng(), tl.random.default_rng(5)
for _ in range(2):
    if os.fork() == 0:
        print(tl.random.random.__self__.state[0], unseeded.state[0], seeded.state[0], flush=True)
        os._exit(0)
    os.wait()
"""


def test_forked_workers_differ_unless_they_were_seeded():
    first, second = (line.split() for line in run_python("-c", SEEDS).stdout.splitlines())
    assert [a == b for a, b in zip(first, second, strict=True)] == [False, False, True]


# The kernel's steps depend on each other, and there are enough for many seconds on any device.
LONG_WAIT = """
import signal, sys, tilefire as tl
source = "kernel void spin(global uint *x, long n) { uint v = 1; while (n--) v = v * v + 12345; *x = v; }"
spin, x = tl.Kernel(source, "spin"), tl.asarray([0], "u4")
spin(x, 1, grid=1)
signal.signal(signal.SIGINT, {handler})
spin(x, {steps}, grid=1)
print("waiting", flush=True)
try:
    x.tolist()
    print("read", flush=True)
except KeyboardInterrupt:
    print("interrupted", "while running" if tl._binding.library.lib.tlf_error_cause() else "after the end")
"""


def interrupted(handler, steps):
    program = LONG_WAIT.replace("{handler}", handler).replace("{steps}", str(steps))
    with subprocess.Popen([sys.executable, "-B", "-c", program], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "waiting\n"
        try:
            child.wait(0.2)
        except subprocess.TimeoutExpired:
            child.send_signal(signal.SIGINT)
        return child.stdout.read()


def test_ctrl_c_ends_a_wait_for_the_device():
    assert interrupted("signal.default_int_handler", 2**32) == "interrupted while running\n"


@full_only
def test_a_programs_own_handler_does_not_fail_the_call():
    assert interrupted("lambda *_: print('handled')", 2**29) == "handled\nread\n"
