"""The false-choice questions put to people: a questionnaire, and its answers as a run that stands beside models."""
