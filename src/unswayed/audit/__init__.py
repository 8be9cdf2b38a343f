"""Auditing a preference set: how often is the reply that it prefers a wrong one?

rows ──pairs──▶ sums, checked exactly, or else the judge ──verdicts──▶ metrics, flagged rows, a cleaned copy
"""
