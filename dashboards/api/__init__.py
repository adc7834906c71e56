"""The pages' answers as rows, for scripts and for assistants."""
