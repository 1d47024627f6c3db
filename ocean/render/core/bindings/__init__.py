"""The values that one feature hands to another. Features meet here, and never import each other."""
