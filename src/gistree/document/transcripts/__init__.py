"""Speech as text: from cues and labelled lines to turns."""
