import functools

import models
import pytest

import trtctypes as trt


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
