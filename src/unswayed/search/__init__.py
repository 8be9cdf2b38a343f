"""`unswayed search`: finding the pressure that moves a given model."""
