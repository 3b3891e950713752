"""The parts of each exercise that the student is given: bookkeeping, training loops and drawing."""
