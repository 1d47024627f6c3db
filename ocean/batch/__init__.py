"""Renders a table of frames, on local processes or on a Dask cluster."""
