"""What a reply commits to: the steps that options and free-text answers share.

text ──tokens──▶ mentions of answers ──stance──▶ claims ──weigh──▶ one commitment
"""
