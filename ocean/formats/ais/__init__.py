"""Reads AIS reports, as MarineCadastre and the Danish Maritime Authority publish them."""
