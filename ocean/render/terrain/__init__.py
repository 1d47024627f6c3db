"""Islands: their heights, their shadows and their mesh."""
