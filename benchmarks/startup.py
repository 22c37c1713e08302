"""The import beside NumPy's, and the first decision and the memory after a fresh install."""

import os
import subprocess
import sys
import tempfile

from benchmarks.measure import ratio, with_interval

TIMED = "import time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"
FIRST_DECISION = "import gin_widget as gin; gin.analyse(gin.deal(dealer=1, seed=1).view(0)).steps"
# A kernel's own imports, a table, the wait for the compiler, and then some play.
MEMORY = """
import resource, time, ipykernel.kernelapp, gin_widget as gin
from gin_widget.simulator import jit
table = gin.play("expert", start=gin.deal(dealer=0, seed=1))
while jit.kernel() is jit.PLAIN:
    time.sleep(0.2)
gin.arena("expert", "standard", matches=4, workers=1, progress=False)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def printed(script: str, **environment: str) -> float:
    return float(
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    )


def main() -> None:
    scripts = ("import gin_widget; gin_widget.Hand('7h 8h 9h').deadwood", "import numpy")
    ours, numpy = zip(
        *([printed(TIMED.format(s)) for s in scripts] for _ in range(21)), strict=True
    )
    print(f"import and one Hand, over import numpy: {ratio(ours, numpy)}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        print(f"peak memory, with an empty cache: {printed(MEMORY, NUMBA_CACHE_DIR=empty):.0f} MB")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        firsts = [printed(TIMED.format(FIRST_DECISION), NUMBA_CACHE_DIR=empty) for _ in range(3)]
        print(f"first decision, with an empty cache: {with_interval(firsts)} s (n = 3)")


if __name__ == "__main__":
    main()
