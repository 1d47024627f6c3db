"""Points coupled to their neighbours, stepped on the GPU, and the rules that they can follow."""
