"""One page on which to explore a summary: `view` gathers its data, and `page` writes it."""

from gistree.explorer.pages import page
from gistree.explorer.views import view

__all__ = ["page", "view"]
