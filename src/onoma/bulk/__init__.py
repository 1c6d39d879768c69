"""Large jobs: chunks of input, worker processes, a journal to resume from, and Ray."""
