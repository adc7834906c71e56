"""The pages that Planet Wars has of its own."""
