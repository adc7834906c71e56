"""The pages, served or written to a folder, and their charts."""

import lazy_loader

# The public names are in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
