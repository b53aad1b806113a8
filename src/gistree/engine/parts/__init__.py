"""What a summary is planned by: the stories of a pile, or the sections or topics of a document."""
