"""Development scripts. They are not installed with Comsat."""
