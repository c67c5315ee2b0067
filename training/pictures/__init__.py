"""Procedural maze pictures with a label for each pixel. No real picture is ever read."""
