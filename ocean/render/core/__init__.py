"""What every feature builds on: the view, the G-buffer, and the contract between stages."""
