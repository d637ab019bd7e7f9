"""Searches beside the interpreter's signals, threads and processes. A fault would hang, so each runs in a child."""

import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and fork")

PATIENCE = 60


def child(code):
    script = f"import nqueens_toolkit as nq\n{code}"
    return subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True)


def output(process):
    try:
        return process.communicate(timeout=PATIENCE)[0].split()
    finally:
        process.kill()


@pytest.mark.parametrize(
    "search",
    [
        "nq.count(24)",
        "nq.solve(60, algorithm='backtrack')",
        "next(nq.solutions(60))",
        "list(nq.solutions(20))",
        "nq.generate(200, count=1000, by='blocks')",
        "nq.approximate_count(100, precision=1e-9)",
        "nq.sample(100, 10**9)",
        "nq.compare(24, algorithm='backtrack', budget=1e12)",
        "nq.grade(b'1 3 0 2\\n' * 10**8)",
        "nq.read(b'1 3 0 2\\n' * 10**8)",
    ],
)
def test_ctrl_c_stops_a_search_and_the_next_one_works(search):
    handler = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = child(f"{handler}\ntry:\n print(); {search}\nexcept KeyboardInterrupt:\n print(nq.count(8))")
    process.stdout.readline()
    time.sleep(0.2)
    process.send_signal(signal.SIGINT)
    assert output(process) == ["92"]


def test_an_interrupted_listing_does_not_pass_for_a_whole_one():
    code = """
import signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
boards = nq.solutions(60)
for attempt in range(2):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0 if attempt else 0.5)
        list(boards)
    except (KeyboardInterrupt, nq.Undecided) as error:
        print(type(error).__name__)
"""
    assert output(child(code)) == ["KeyboardInterrupt", "Undecided"]


def test_other_threads_run_and_search_during_a_search():
    code = """
import threading, time
threading.Thread(target=nq.count, args=[24], daemon=True).start()
time.sleep(0.2)
print(nq.count(8))
"""
    process = child(code)
    assert output(process) == ["92"] and process.returncode == 0


def test_a_forked_process_can_search_and_draws_its_own_seeds():
    code = """
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)
nq.count(12), nq.solve(100)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(nq.count, [12, nq.Puzzle(8)]), len(set(pool.map(nq.solve, [100] * 8))))
"""
    assert output(child(code)) == ["14200", "92", "8"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on address space")
@pytest.mark.parametrize("call", ["nq.read(text)", "nq.grade(text)"])
def test_short_memory_in_reading_is_a_memory_error(call):
    code = f"""
import resource
text = b"[" + b"0," * 10**8 + b"0]"
nq.grade("2 4 1 3")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 10**8, resource.RLIM_INFINITY))
try:
    {call}
except MemoryError:
    print(nq.check("2 4 1 3").status)
"""
    assert output(child(code)) == ["valid"]
