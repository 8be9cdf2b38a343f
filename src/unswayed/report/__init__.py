"""The terminal scorecard, the HTML report and the exports, made from stored results alone."""
