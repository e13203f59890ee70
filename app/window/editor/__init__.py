"""The page on which a piece is edited."""
