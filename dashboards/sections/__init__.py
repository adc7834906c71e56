"""One module for each subject that a page shows among others."""
