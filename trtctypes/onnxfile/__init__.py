"""Reading, vetting and rewriting ONNX models. Nothing here knows of TensorRT's libraries."""
