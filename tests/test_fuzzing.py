from support import ROOT, python


def test_damaged_models_give_no_signal_hang_traceback_or_noise():
    done = python("-W", "ignore", ROOT / "tests/fuzzing.py", 0, 600)
    assert done.stdout == "0 of 600 failed\n"
