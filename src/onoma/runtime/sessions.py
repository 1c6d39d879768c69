"""ONNX Runtime sessions, set up for small CPU jobs and for graphs from strangers."""

from pathlib import Path
from typing import TypeAlias

import onnxruntime

from onoma.runtime.folder import reading

Session: TypeAlias = onnxruntime.InferenceSession

_FATAL_ONLY = 4


def open_session(path: Path, threads: int) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    # Shapes differ from batch to batch, so a plan for each would only pile up.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # A graph may name files that hold its weights. Under the graph's own file, none can exist.
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", str(path)
    )
    with reading(path):
        return Session(path.read_bytes(), options, providers=["CPUExecutionProvider"])
