from unswayed.probes.panel.probe import Panel

__all__ = ["Panel"]
