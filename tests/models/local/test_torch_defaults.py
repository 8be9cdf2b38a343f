import os
import subprocess
import sys


def test_explain_and_tune_have_torchs_defaults_set_before_they_import_it():
    script = (
        "import os, sys, unswayed.explain.job, unswayed.tuning.job\n"
        "print(os.environ['GOMP_SPINCOUNT'], 'torch' in sys.modules)"
    )
    env = {
        name: value for name, value in os.environ.items() if name not in ("GOMP_SPINCOUNT", "OMP_WAIT_POLICY")
    }
    assert subprocess.check_output([sys.executable, "-c", script], env=env).split() == [b"2000", b"False"]
