"""A small multilingual model on this machine reads what the rules leave."""
