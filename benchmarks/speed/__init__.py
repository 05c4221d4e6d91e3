"""Times each feature through each interface, beside its peers. Run it with `make bench`."""
