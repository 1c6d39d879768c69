"""Tagging with an exported model, on ONNX Runtime and NumPy alone."""
