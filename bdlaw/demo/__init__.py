"""An invented sample site and a small Worker, both on loopback."""
