"""The one path from documents to a summary: concepts, scoring, selection and the outline."""
