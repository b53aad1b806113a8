"""One page on which to explore a summary: `view` gathers its data, and `page` writes it."""

from gistree.web.explorer.pages import page
from gistree.web.explorer.views import view

__all__ = ["page", "view"]
