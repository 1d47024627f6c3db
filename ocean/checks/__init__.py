"""Whether pictures are as they should be: stored screenshots, trial frames and reports."""
