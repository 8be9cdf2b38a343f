"""Looking inside a model that shortens its answers under a rule.

stored answers ──prompts──▶ inside ──hidden states──▶ ridge: is the length known before the first word?
                                   └──next tokens───▶ divergence: how soon does the rule take hold?
"""
