"""The block parser: docutils' state machine, on lines that remember their origin."""
