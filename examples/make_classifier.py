"""Write classifier.onnx: a tiny image classifier with random weights and a dynamic batch."""

from pathlib import Path

import numpy as np
import onnx

model = onnx.parser.parse_model("""
    <ir_version: 9, opset_import: ["": 17]>
    classifier (float[batch, 3, 32, 32] image) => (float[batch, 10] scores) {
        [conv] features = Conv<pads = [1, 1, 1, 1]>(image, kernel)
        [relu] active = Relu(features)
        [pool] pooled = GlobalAveragePool(active)
        [flatten] flat = Flatten(pooled)
        [dense] logits = MatMul(flat, weights)
        [softmax] scores = Softmax(logits)
    }
""")
random = np.random.default_rng(0)
for name, shape in (("kernel", (8, 3, 3, 3)), ("weights", (8, 10))):
    values = random.standard_normal(shape, np.float32) / 4
    model.graph.initializer.append(onnx.numpy_helper.from_array(values, name))
onnx.save(model, Path(__file__).with_name("classifier.onnx"))
