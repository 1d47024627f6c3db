"""Whether a driver draws what it should: stored screenshots, trial frames and the report."""
