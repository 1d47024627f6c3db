"""What flies through the air near the camera: spray and rain."""
