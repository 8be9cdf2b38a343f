"""Settings → plan → conversations → results → report."""
