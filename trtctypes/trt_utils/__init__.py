"""The five functions of `modelopt.onnx.trt_utils`, with the same signatures and return shapes.

No argument is changed, except the graph of infer_types_shapes, and no input file is written.
"""

from .functions import (
    get_custom_layers,
    infer_types_shapes,
    infer_types_shapes_tensorrt,
    load_onnx_model,
    set_trt_plugin_domain,
)

__all__ = [
    "get_custom_layers",
    "infer_types_shapes",
    "infer_types_shapes_tensorrt",
    "load_onnx_model",
    "set_trt_plugin_domain",
]
