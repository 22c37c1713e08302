"""Many tables at one server: the time from a move to its reply, and the memory used."""
