"""The HTTP API and the web pages. Loads no parser or model."""
