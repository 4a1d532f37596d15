"""The parts of the naturalness benchmark. None of them may be used to choose variations."""
