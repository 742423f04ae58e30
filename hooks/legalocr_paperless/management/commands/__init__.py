"""A module for each command, which Django names after it."""
