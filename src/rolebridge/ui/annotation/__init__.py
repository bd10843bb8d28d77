"""The parts of the Annotate and Review pages."""
