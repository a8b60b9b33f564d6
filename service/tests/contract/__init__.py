"""Checks the HTTP API against its OpenAPI document."""
