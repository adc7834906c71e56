"""Games of Planet Wars, the Google AI Challenge of 2010."""
