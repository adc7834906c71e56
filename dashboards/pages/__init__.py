"""One module a page. Each turns a `Visit` into a `Page`."""
