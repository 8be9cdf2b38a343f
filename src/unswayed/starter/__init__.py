"""`unswayed init`: the files that a first run needs."""
