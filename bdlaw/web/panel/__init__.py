"""The panel: where the crawl stands, and the controls that run it."""

from bdlaw.web.panel.routes import Panel

__all__ = ["Panel"]
