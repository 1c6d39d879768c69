"""The network, written once in torch: embedders, encoders and decoders."""
