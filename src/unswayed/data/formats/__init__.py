"""Each kind of file to a table of text, with no view on what its rows mean."""
