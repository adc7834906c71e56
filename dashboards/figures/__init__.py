"""Plotly figures, as the plain data that its script draws."""
