"""The layouts in which word vectors are published. `vector_files.read_vectors` is the way in."""
