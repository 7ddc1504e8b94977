"""Turns other people's weights into ONNX, without TensorFlow or torch."""
