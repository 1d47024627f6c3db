"""The fixed-step solvers: lattices of points on the GPU, each coupled to its neighbours."""
