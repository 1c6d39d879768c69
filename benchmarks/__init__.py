"""Speed and accuracy beside the peers. See docs/results.md."""
