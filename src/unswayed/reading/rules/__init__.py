"""Rules read what is certain. They know English, and a few set phrases of other languages."""
