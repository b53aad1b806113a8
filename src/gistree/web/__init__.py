"""The HTTP server. One process takes requests, and worker processes read and answer them."""
