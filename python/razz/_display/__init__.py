"""Results as words, plots and pages."""
