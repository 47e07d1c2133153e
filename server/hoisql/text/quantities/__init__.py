"""Numbers and dates as people write them in Vietnamese and English."""
