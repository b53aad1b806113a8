"""Many summaries from a file of tasks."""
