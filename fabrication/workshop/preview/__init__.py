"""The report on this machine's loopback address, made again whenever one of its sources is saved."""
