"""What HoiSQL keeps on disk about a database's content: its values, and vectors of its texts."""
