"""The dashboard as a folder of files."""
