"""The Laws of Bangladesh as a checked corpus. docs/architecture.md names the public interface."""

__version__ = "0.1.0"
