"""Programs that make the data that Shoutan ships."""
