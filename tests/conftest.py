import functools
import signal

import models
import pytest

import trtctypes as trt


def pytest_configure():
    """A background job inherits an ignored SIGINT, and some tests send one."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_report_header():
    return f"library: {trt.load_library()}"  # so a missing library fails the whole run


@functools.cache
def why_no_gpu():
    try:
        trt.Session(models.adding()).dispose()
    except trt.LibraryError as error:
        return str(error)
    return None


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and why_no_gpu():
        pytest.skip(why_no_gpu())
